"""Groups of commands."""

import click

from dialog_nlu.cli.output import printable
from dialog_nlu.text.suggestions import suggest

_LONGEST_SUMMARY = 200


class Group(click.Group):
    """Answers a wrong name with the nearest one or with all of them, and wraps summaries instead of cutting them."""

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        names = self.list_commands(ctx)
        if args[0] not in names and not args[0].startswith("-") and not ctx.resilient_parsing:
            ctx.fail(printable(f"there is no command {args[0]!r}: {suggest(args[0], names)}"))
        return super().resolve_command(ctx, args)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        commands = {name: self.get_command(ctx, name) for name in self.list_commands(ctx)}
        with formatter.section("Commands"):
            formatter.write_dl([(name, it.get_short_help_str(_LONGEST_SUMMARY)) for name, it in commands.items() if it])
