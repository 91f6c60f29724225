"""Installs outside the checkout, in an environment that has the declared dependencies alone."""

import os
import re
import subprocess
import sys
import sysconfig
import tomllib
import venv
from importlib.metadata import distribution
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from tests.servers import ROOT, Server, environment, run_cardinal

SPANISH = "from django.utils import translation as t; t.activate('es'); print(t.gettext('Go home'))"


def run(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def lend(requirements, site_packages):
    """Link in these packages, and what they need, from this environment: there is no download."""
    for requirement in map(Requirement, requirements):
        if requirement.marker and not requirement.marker.evaluate({"extra": ""}):
            continue
        package = distribution(requirement.name)
        for name in {file.parts[0] for file in package.files} - {"..", "__pycache__"}:
            if not (site_packages / name).exists():
                (site_packages / name).symlink_to(package.locate_file(name))
        lend(package.requires or [], site_packages)


def wheel(tmp_path):
    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path, cwd=ROOT)
    return next(tmp_path.glob("*.whl"))


def git_url(tmp_path):
    if not (ROOT / ".git").exists():
        pytest.skip("This is not a git checkout.")
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_the_installed_command_serves_the_whole_site(source, tmp_path):
    home = tmp_path / "environment"
    venv.create(home, symlinks=True)
    paths = sysconfig.get_paths("venv", {"base": home, "platbase": home})
    scripts, site_packages = Path(paths["scripts"]), Path(paths["purelib"])
    offline = ("--no-index", "--no-deps", "--no-build-isolation", "--no-compile", "--no-cache-dir")
    run(
        *(scripts / "python", "-m", "pip", "install", "--ignore-installed", *offline),
        source(tmp_path),
        env=os.environ | {"PYTHONPATH": sysconfig.get_path("purelib")},  # For pip and hatchling.
        cwd=tmp_path,
    )
    assert {path.name for path in site_packages.iterdir() if not path.suffix} == {
        "classroom",
        "games",
    }
    lend(
        tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"],
        site_packages,
    )

    command = (str(scripts / "cardinal"), "serve")
    with Server(tmp_path / "data", workers=1, command=command, PYTHONPATH="") as server:
        page = server.request(re.search(r"link once:\nhttp://[^/]+(\S+)", server.log)[1])
        assert page.status == 200
        files = re.findall(r'"(/static/[^"#]+)', page.body.decode())
        assert len(files) > 3
        assert {server.request(file).status for file in files} == {200}

    spanish = run(
        *(scripts / "cardinal", "shell", "--no-imports", "--command", SPANISH),
        env=environment(tmp_path / "data", PYTHONPATH=""),
        cwd=tmp_path,
    )
    assert spanish.strip() == "Ir al inicio"


def test_the_version_is_the_changelogs_newest(tmp_path):
    newest = re.search(r"^## (.+)", (ROOT / "CHANGELOG.md").read_text(), re.MULTILINE)[1]
    assert run_cardinal(tmp_path, "--version").stdout == f"{newest}\n"
