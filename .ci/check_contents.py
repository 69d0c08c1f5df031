"""Fails unless the wheel and the sdist in the given folder hold every file that they should."""

import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

built = Path(sys.argv[1])
tracked = set(subprocess.check_output(["git", "ls-files", "-z"], encoding="utf-8").split("\0")) - {"", ".gitattributes"}
notices = {name for name in tracked if name.startswith(("LICENSE", "NOTICE", "licenses/"))}
package = {name for name in tracked if name.startswith("dialog_nlu/")} | {"dialog_nlu/py.typed"}
# A symbolic link to a folder is shipped as a copy.
sources = {f"{name}/bot.yaml" if Path(name).is_dir() else name for name in tracked}

with zipfile.ZipFile(next(built.glob("*.whl"))) as wheel:
    in_wheel = {name.rpartition(".dist-info/licenses/")[2] for name in wheel.namelist()}
with tarfile.open(next(built.glob("*.tar.gz"))) as sdist:
    in_sdist = {name.partition("/")[2] for name in sdist.getnames()}

for kind, missing in (("wheel", (package | notices) - in_wheel), ("sdist", sources - in_sdist)):
    if missing:
        sys.exit(f"The {kind} lacks {', '.join(sorted(missing))}")
    print(f"The {kind} is complete.")
