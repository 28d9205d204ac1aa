"""Which distributions a folder's code requires, and whether the repository itself has them."""

import posixpath
from collections.abc import Iterable
from functools import partial

from archline.canonical.base.cached import cached_property
from archline.checker.files.paths import folders_above
from archline.checker.languages.api import AnyCodebase
from archline.checker.languages.python.folders import shared_depth
from archline.checker.languages.python.manifests import PROJECT_FILES, Manifest
from archline.checker.languages.python.requirements import (
    Declaration,
    Requirement,
    declaration_of,
    normalised,
)

# Well-known distributions whose module has another name, by that name.
_DISTRIBUTIONS = {
    "airflow": ("apache_airflow",),
    "attr": ("attrs",),
    "bs4": ("beautifulsoup4",),
    "crypto": ("pycryptodome",),
    "cv2": ("opencv_python", "opencv_python_headless", "opencv_contrib_python"),
    "dateutil": ("python_dateutil",),
    "dns": ("dnspython",),
    "docx": ("python_docx",),
    "dotenv": ("python_dotenv",),
    "git": ("gitpython",),
    "github": ("pygithub",),
    "gitlab": ("python_gitlab",),
    "grpc": ("grpcio",),
    "jose": ("python_jose",),
    "jwt": ("pyjwt",),
    "kafka": ("kafka_python",),
    "ldap": ("python_ldap",),
    "magic": ("python_magic",),
    "nats": ("nats_py",),
    "pil": ("pillow",),
    "psycopg2": ("psycopg2_binary",),
    "rest_framework": ("djangorestframework",),
    "serial": ("pyserial",),
    "skimage": ("scikit_image",),
    "sklearn": ("scikit_learn",),
    "slugify": ("python_slugify",),
    "socketio": ("python_socketio",),
    "telegram": ("python_telegram_bot",),
    "usb": ("pyusb",),
    "websocket": ("websocket_client",),
    "yaml": ("pyyaml",),
    "zmq": ("pyzmq",),
}


class Dependencies:
    """In each method, `folder` is the importer's and `top` is the first part of a module's name."""

    def __init__(self, codebase: AnyCodebase, manifests: dict[str, list[Manifest]]) -> None:
        self._codebase = codebase
        self._manifests = manifests  # by the folder whose code they speak for
        self._declarations: dict[str, Declaration] = {}  # by the manifest's path
        self._required: dict[str, dict[str, Requirement]] = {}  # by folder and name

    def is_from_outside(self, folder: str, top: str) -> bool:
        """Whether the name is required, and no project of the repository meets the requirement."""
        return self.is_outside_among(self._required_by(folder), top)

    def is_outside_among(self, required: dict[str, Requirement], top: str) -> bool:
        """The same for requirements by name, such as a script's own."""
        requirement = _requirement_in(required, top)
        if not requirement or requirement.source == "local":
            return False
        return requirement.source == "remote" or not self._has_project(requirement.name)

    def is_remote(self, folder: str, top: str) -> bool:
        """Whether the name is required from a place that is not in the repository."""
        requirement = self._requirement(folder, top)
        return requirement is not None and requirement.source == "remote"

    def is_own(self, folder: str, top: str) -> bool:
        """Whether a manifest gives the name to a project of the repository."""
        requirement = self._requirement(folder, top)
        if requirement and requirement.source == "local":
            return True
        return self._has_project(normalised(top))

    def projects_required_by(self, folder: str) -> list[str]:
        """The folders of those that are in the repository."""
        projects: list[str] = []
        for requirement in self._required_by(folder).values():
            if len(requirement.folders) == 1 and requirement.folders[0] in self._manifests:
                projects += requirement.folders
            elif requirement.source != "remote" and requirement.name in self._projects:
                namesakes = self._projects[requirement.name]
                projects.append(max(namesakes, key=partial(shared_depth, folder)))
        return projects

    def submodule_for(self, folder: str, top: str) -> str | None:
        """The submodule that a requirement places the name in, or else that has the name itself."""
        requirement = self._requirement(folder, top)
        if requirement and requirement.name not in self._projects:
            holders = set(map(self._codebase.submodule_holding, requirement.folders)) - {None}
            if len(holders) == 1:
                return holders.pop()
        for place in self._places_in_submodules(folder):
            if normalised(posixpath.basename(place)) == normalised(top):
                return self._codebase.submodule_holding(place)
        return None

    def _has_project(self, name: str) -> bool:
        """Whether a project has the name, other than one among the tests."""
        for project in self._projects.get(name, ()):
            if not self._codebase.is_test(posixpath.join(project, "__init__.py")):
                return True
        return False

    def _places_in_submodules(self, folder: str) -> Iterable[str]:
        for requirement in self._required_by(folder).values():
            yield from filter(self._codebase.submodule_holding, requirement.folders)
        yield from self._codebase.tree.submodules()

    def _requirement(self, folder: str, top: str) -> Requirement | None:
        return _requirement_in(self._required_by(folder), top)

    def _required_by(self, folder: str) -> dict[str, Requirement]:
        """By name, from the manifests at and above a folder. The nearest source decides."""
        owners = [above for above in folders_above(f"{folder}/") if above in self._manifests]
        if not owners:
            return {}
        nearest = owners[0]
        if nearest not in self._required:
            required: dict[str, Requirement] = {}
            for owner in owners:
                for manifest in self._manifests[owner]:
                    for requirement in self._declaration(manifest, owner).requirements:
                        _add(required, requirement)
                    manifest.report_fault()
            self._required[nearest] = required
        return self._required[nearest]

    @cached_property
    def _projects(self) -> dict[str, list[str]]:
        """The folders of the projects, by name."""
        projects: dict[str, list[str]] = {}
        for folder in self._manifests:
            name = self._name_of(folder)
            if name:
                projects.setdefault(name, []).append(folder)
        return projects

    def _name_of(self, folder: str) -> str:
        """That of the project in a folder, or "". A script that works it out has the folder's."""
        fallback = ""
        for manifest in self._manifests[folder]:
            if manifest.file_name in PROJECT_FILES:
                name = self._declaration(manifest, folder).name
                if name:
                    return name
            if manifest.file_name == "setup.py":
                fallback = normalised(posixpath.basename(folder))
        return fallback

    def _declaration(self, manifest: Manifest, folder: str) -> Declaration:
        if manifest.path not in self._declarations:
            self._declarations[manifest.path] = declaration_of(self._codebase, manifest, folder)
        return self._declarations[manifest.path]


def _requirement_in(required: dict[str, Requirement], top: str) -> Requirement | None:
    name = normalised(top)
    for distribution in (name, *_DISTRIBUTIONS.get(name, ())):
        if distribution in required:
            return required[distribution]
    return None


def _add(required: dict[str, Requirement], requirement: Requirement) -> None:
    """Keeps an earlier requirement of the same name, unless this one says more of its source."""
    earlier = required.get(requirement.name)
    # A workspace's member says that a sibling is local, and its root says where.
    is_unplaced = earlier and earlier.source == "local" and not earlier.folders
    if not earlier or earlier.source == "any" or (is_unplaced and requirement.folders):
        required[requirement.name] = requirement
