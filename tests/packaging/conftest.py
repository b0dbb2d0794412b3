"""Distributions built from a copy of the working tree, so that building leaves the tree alone."""

import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def run(*command, cwd, env=None):
    """The command's output; fails the test with that output if the command fails."""
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def build(kind, source, out, env=None):
    """Build a 'wheel' or an 'sdist' with the installed build backend, and return its path."""
    run(sys.executable, "-m", "build", "-n", f"--{kind}", "-o", out, cwd=source, env=env)
    (made,) = out.iterdir()
    return made


@pytest.fixture(scope="session")
def repository(tmp_path_factory):
    """A git repository of the present sources, with no bundle."""
    path = tmp_path_factory.mktemp("repository")
    for name in ("src", "wgsl", "js"):
        built = shutil.ignore_patterns("node_modules", "static", "__pycache__")
        shutil.copytree(ROOT / name, path / name, ignore=built)
    for name in (".gitignore", "README.md", "hatch_build.py", "pyproject.toml"):
        shutil.copy(ROOT / name, path)
    run("git", "init", cwd=path)
    run("git", "add", ".", cwd=path)
    settings = ["-c", "user.name=test", "-c", "user.email=", "-c", "commit.gpgsign=false"]
    run("git", *settings, "commit", "-m", "Sources", cwd=path)
    return path


@pytest.fixture(scope="session")
def without_npm(tmp_path_factory):
    """An environment whose PATH holds no program."""
    return {"PATH": str(tmp_path_factory.mktemp("empty"))}


@pytest.fixture(scope="session")
def wheel(repository, without_npm, tmp_path_factory):
    """The wheel, built as a release's is: from the sdist, which must not need npm."""
    unpacked = tmp_path_factory.mktemp("unpacked")
    with tarfile.open(build("sdist", repository, tmp_path_factory.mktemp("sdist"))) as sdist:
        sdist.extraction_filter = getattr(tarfile, "data_filter", None)
        sdist.extractall(unpacked)
    (source,) = unpacked.iterdir()
    return build("wheel", source, tmp_path_factory.mktemp("wheel"), without_npm)
