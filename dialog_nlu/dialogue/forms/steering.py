"""The set phrases that only forms listen for: 「戻る」, 「最初から」, 「特になし」, 「やめておきます」."""

import re
from functools import cache

from dialog_nlu.dialogue.phrases import ENDING, LONGEST, PLEASE, letters
from dialog_nlu.text.normalize import lookup_key

_DO_IT = (
    "(?:る|す|ります|します|ます|[りし]?たい(?:ん?です(?:が|けど)?)?|って|し?て|[らさ]せて|り|し|で)?"
    "(?:ください|下さい|も(?:いい|良い)(?:ですか)?|(?:もらえ|いただけ)(?:ます|ません)か|[れせ](?:ます|る)か?)?"
    f"(?:{PLEASE})?"
)
_AGAIN = "もう(?:一度|いちど|1度|一回|1回)"
_ONE_STEP = "(?:一つ|1つ|ひとつ|一個|1個)"
_SLIP = "(?:間違|まちが)え(?:た|ました|ちゃった|てしまいました)"
_STEERING = (
    f"(?:(?:あっ?|えっと|す[みい]ません|ごめん(?:なさい)?|やっぱり?|やはり|じゃあ|{_SLIP}(?:ので|から)?) ?)*(?:"
    f"(?P<restart>(?:{_AGAIN} ?)?(?:(?:予約|注文|入力)を?|全部|ぜんぶ)?"
    f"(?:(?:最初|さいしょ|[初始]め|はじめ|一|いち)(?:から|に(?=[戻も]))(?:{_AGAIN})?"
    "(?:やり(?:直|なお)|(?:入力し|入れ)(?:直|なお)|始め|戻|もど)?|(?:1から)?やり(?:直|なお)|入力し(?:直|なお))"
    f"{_DO_IT}|りせっと|reset|restart)"
    f"|(?P<back>{_ONE_STEP}?(?:(?:前|まえ|さっき)(?:の(?:質問|画面|項目))?[にへ])?(?:戻|もど){_DO_IT}|前へ|back)"
    f"|(?P<slip>{_SLIP})"
    "|(?P<repeat>うー+ん|んー+|えー*っ?と|ええと|えっ?|ん|(?:何|なん)(?:て|ですか|でしたっけ)"
    f"|{_AGAIN}(?:(?:言|い)って|教えて)?{_DO_IT}"
    f"|(?:(?:ちょっと|少し|少々) ?)?(?:(?:待|ま)って[てね]?|お待ち){_DO_IT}"
    f"|(?:ちょっと|少し) ?(?:考え|確認し){_DO_IT}))"
)
_TURNS_DOWN = (
    "(?:(?:あ|いえ|いいえ|いや|今回は|それは|やっぱり?|やはり) ?)*(?:(?:や|止)め(?:と|てお)(?:く|きます)"
    "|(?:やっぱり?|やはり) ?(?:いい|結構|けっこう|いらない|いりません|なしで?)(?:です|や)?)"
)
_NOTHING = (
    "(?:(?:あ|いえ|いいえ|いや|うーん|特に|とくに|別に|今は|今回は|まだ) ?)*"
    "(?:いいえ|いえ|no|特に|別に|なし|無し|ない|無い|ありません|ございません|[い要](?:らない|りません)|不要"
    "|結構|けっこう|大丈夫|だいじょうぶ|いい|すきっぷ|skip|ぱす|(?:飛|と)ばして|秘密|内緒|未定|忘れ(?:た|ました)"
    "|(?:分|わ)か(?:らない|りません|んない)|(?:決め|決まっ|持っ)てい?(?:ない|ません)"
    "|(?:言い|教え|答え)たく(?:ない|ありません)|お?(?:まか|任)せ|(?:なん|何|どれ|いつ|どこ)でもいい)"
    f"(?:で|して|します)?(?:{PLEASE}|ください)?{ENDING}"
)
_COURTESY = (
    "内容|以上|予約|注文|確定|決定|了解|承知|問題|間違|手続|手配|当日|願|大丈夫|楽しみ|結構|通り|世話|失礼|完璧"
    "|全部|全て|すべて|上記|感じ|^[おオ][っッーけケ]|^[a-z]+$"
)


def steering(text: str) -> str | None:
    """What an utterance that is no answer asks of a form: `restart`, `back`, `repeat`, or `slip` for 「間違えた」."""
    found = _whole(_STEERING, text)
    return found.lastgroup if found else None


def turns_down(text: str) -> bool:
    """「やめておきます」 calls things off, but after an offer it declines only that."""
    return _whole(_TURNS_DOWN, text) is not None


def gives_nothing(text: str) -> bool:
    """「特にないです」, 「スキップ」, 「わかりません」."""
    return _whole(_NOTHING, text) is not None


def is_courtesy(word: str) -> bool:
    """Whether a noun after a yes adds nothing to it, as in 「はい、その内容で」."""
    return _compiled(_COURTESY).search(lookup_key(word)) is not None


@cache
def _compiled(phrase: str) -> re.Pattern[str]:
    """A bot that never runs a form does not wait for these to compile."""
    return re.compile(phrase)


def _whole(phrase: str, text: str) -> re.Match[str] | None:
    return _compiled(phrase).fullmatch(letters(text)) if len(text) <= LONGEST else None
