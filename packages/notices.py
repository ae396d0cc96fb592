"""Prints the licences of the crates that are compiled into a program, which must travel with it."""

import argparse
import json
import re
import subprocess
from collections import defaultdict
from pathlib import Path

LICENCE_FILE = re.compile(r"licen[cs]e|copying|copyright|notice", re.IGNORECASE)
RULE = "=" * 100

HEADING = """\
predval holds the work of others, under the licences below. So does Rust's standard library, which is
under MIT OR Apache-2.0. The source of each crate is on crates.io."""

GLIBC = """\
The GNU C Library, version {version}

Copyright (C) Free Software Foundation, Inc. It is linked into this program, unmodified, under the GNU
Lesser General Public License, version 2.1 or later. Its source is at https://www.gnu.org/software/libc/.
To link predval with another copy, build it from its own source: docs/install.md says how.

{licence}"""
LGPL = ["/usr/share/common-licenses/LGPL-2.1", "/usr/share/licenses/glibc/COPYING.LIB"]


def output(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def crates(package, target):
    """Those from a registry that a package links, without build scripts' and macros' own."""
    tree = ["cargo", "tree", "--locked", "--package", package, "--target", target]
    lines = output(*tree, "--edges", "normal,no-proc-macro", "--prefix", "none").splitlines()
    linked = {tuple(line.split()[:2]) for line in lines}

    metadata = output("cargo", "metadata", "--locked", "--format-version", "1", "--filter-platform", target)
    known = json.loads(metadata)["packages"]
    return [crate for crate in known if crate["source"] and (crate["name"], "v" + crate["version"]) in linked]


def licence_texts(crate):
    """A crate that has no such file gets a line on its terms and authors."""
    paths = []
    for path in sorted(Path(crate["manifest_path"]).parent.iterdir()):
        if LICENCE_FILE.search(path.name):
            paths += sorted(path.rglob("*")) if path.is_dir() else [path]

    texts = [path.read_text("utf-8", "replace").strip() for path in paths if path.is_file()]
    authors = ", ".join(crate["authors"]) or f"the authors of {crate['name']}"
    return texts or [f"By {authors}, under the standard terms of {crate['license']}."]


def glibc():
    licence = next((path for path in map(Path, LGPL) if path.is_file()), None)
    if licence is None:
        raise SystemExit(f"glibc's licence is needed, at one of {LGPL}")
    version = output("getconf", "GNU_LIBC_VERSION").split()[-1]
    return GLIBC.format(version=version, licence=licence.read_text("utf-8"))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--package", default="predval")
    parser.add_argument("--target", help="default: this machine")
    parser.add_argument("--static-glibc", action="store_true", help="the C library is linked in too")
    arguments = parser.parse_args()
    target = arguments.target or output("rustc", "--print", "host-tuple").strip()

    # Most crates share a few texts, which are given once.
    users = defaultdict(list)
    for crate in crates(arguments.package, target):
        for text in licence_texts(crate):
            users[text].append(f"{crate['name']} {crate['version']} ({crate['license']})")

    sections = [HEADING] + ["\n".join(names) + "\n\n" + text for text, names in users.items()]
    if arguments.static_glibc:
        sections.append(glibc())
    print(f"\n\n{RULE}\n".join(sections))


if __name__ == "__main__":
    main()
