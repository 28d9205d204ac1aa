"""The libraries that have a macro for each icon, such as `Lambda(resize, "Resize", "Python")`.

They have thousands, so none is listed here. An icon's macro is named after the file that holds it.
"""

import posixpath
import re
from typing import NamedTuple

from archline.checker.notations.plantuml.decoration import Decoration
from archline.checker.notations.plantuml.libraries.calls import (
    MacroCall,
    Meaning,
    Participant,
    element,
    relation,
)
from archline.checker.notations.plantuml.names import WORD


class IconLibrary(NamedTuple):
    """A library, as regular expressions. They are compiled only for a diagram that has includes."""

    folder: str  # its name in PlantUML's standard library, or that of its repository in a URL
    macros: str  # how its icons' macros are spelled
    common_macros: str = ""  # those that are in no file of their own
    alias_position: int = 0
    label_position: int = 1

    def holds(self, target: str) -> bool:
        return re.search(rf"[</](?:{self.folder})[/@]", target, re.IGNORECASE) is not None


_CAPITALISED = r"[A-Z0-9]\w*+"
_CAPITALS = r"[A-Z0-9_]++"
_LIBRARIES = (
    IconLibrary(
        r"awslib\d*+|aws-icons-for-plantuml",
        rf"(?:re|lo)?{_CAPITALISED}",  # as in `rePost`
        r"AWS(?:Entity|GroupEntity|Participant)|\$AWSDefineGroup",
    ),
    IconLibrary(r"aws|AWS-PlantUML", _CAPITALS),
    IconLibrary(r"azure|Azure-PlantUML", _CAPITALISED, r"AzureEntity"),
    IconLibrary(r"gcp|gcp-icons-for-plantuml|GCP-C4-PlantUML", _CAPITALISED, r"(?:GCP)?Entity"),
    IconLibrary(r"ibm", r"\w++", r"IBM(?:Entity|GroupEntity|Participant)"),
    IconLibrary(
        r"k8s|kubernetes-PlantUML",
        r"Kubernetes\w++",
        r"KubernetesEntity|(?:Cluster|Namespace|Node|Pod|Service)(?:_Boundary)?",
    ),
    IconLibrary(r"elastic|PlantUML-Elastic-icons", _CAPITALS),
    IconLibrary(r"osa|PlantUML-opensecurityarchitecture-icons", _CAPITALS),
    IconLibrary(r"osa2|PlantUML-opensecurityarchitecture2-icons", r"osa_\w++", r"Entity"),
    IconLibrary(r"tupadr3|plantuml-icon-font-sprites", rf"[A-Z0-9]++_{_CAPITALS}"),
    IconLibrary(r"office|plantuml-office", rf"OFF_{_CAPITALS}"),
    IconLibrary(r"cloudogu|plantuml-cloudogu-sprites", rf"[A-Z0-9]++_{_CAPITALS}"),
    IconLibrary(r"eip|EIP-PlantUML", r"[A-Z][A-Za-z0-9]++"),
    IconLibrary(r"material7[\d.]*+", r"\$Mdi(?!Sprite)\w++"),
    # `MA_FOLDER(colour, scale, alias, shape, label)`
    IconLibrary(r"material[\d.]*+", rf"MA_{_CAPITALS}", alias_position=2, label_position=4),
)
# The files that hold, or include, the icons of a whole folder or library.
_COLLECTION = re.compile(r"all(?:large)?|eipplantuml")
_STYLING_MACRO = re.compile(r"\$?(?:AWS|Azure|GCP|IBM|Kubernetes)?(?:Entity|Group)Coloring")
# `ENTITY(shape, colour, sprite, [label,] alias, stereotype)`, on which several libraries build.
_GENERAL_MACROS = ("ENTITY", "PUML_ENTITY")
_ARGUMENTS_WITHOUT_LABEL = 5
_MESSAGE_MACROS = ("Send", "Pipe")  # of the library of integration patterns
_ALIAS = re.compile(WORD)
_NOT_A_LETTER_OR_DIGIT = re.compile(r"[\W_]")


class Icons:
    """The icons that a diagram has included."""

    def __init__(self) -> None:
        self._file_names: dict[IconLibrary, set[str]] = {}
        self._libraries_by_macro: dict[str, IconLibrary | None] = {}

    def include(self, target: str) -> bool:
        """Whether the include is from a known library of icons."""
        file_name, _ = posixpath.splitext(posixpath.basename(target.removesuffix(">")))
        libraries = [library for library in _LIBRARIES if library.holds(target)]
        for library in libraries:
            self._file_names.setdefault(library, set()).add(_plain(file_name))
        return bool(libraries)

    def meaning_of(self, call: MacroCall) -> Meaning | None:
        """What the call stands for, if it is to one of the included macros."""
        if not self._file_names:
            return None
        if _STYLING_MACRO.fullmatch(call.macro):
            return Decoration()
        if call.macro in _GENERAL_MACROS:
            return _general_element(call)
        if call.macro not in self._libraries_by_macro:
            self._libraries_by_macro[call.macro] = self._library_of(call.macro)
        library = self._libraries_by_macro[call.macro]
        if library is None:
            return None
        if call.macro.endswith("Participant"):
            return Participant()
        if call.macro in _MESSAGE_MACROS:
            return relation(call.at(0), "-->", call.at(1), label="")
        return _icon(call, library.alias_position, library.label_position)

    def _library_of(self, macro: str) -> IconLibrary | None:
        plain_macro = _plain(macro)
        for library, file_names in self._file_names.items():
            if re.fullmatch(library.common_macros, macro):
                return library
            if re.fullmatch(library.macros, macro):
                for file_name in file_names:
                    if file_name in plain_macro or _COLLECTION.fullmatch(file_name):
                        return library
        return None


def _plain(name: str) -> str:
    """The name without what may differ between an icon's file and its macro."""
    return _NOT_A_LETTER_OR_DIGIT.sub("", name).lower()


def _general_element(call: MacroCall) -> Meaning | None:
    if len(call.arguments) == _ARGUMENTS_WITHOUT_LABEL:
        return _icon(call, alias_position=3, label_position=None)
    return _icon(call, alias_position=4, label_position=3)


def _icon(call: MacroCall, alias_position: int, label_position: int | None) -> Meaning | None:
    alias = call.at(alias_position)
    if not _ALIAS.fullmatch(alias):
        return None
    label = "" if label_position is None else call.at(label_position)
    return element(call, call.macro.lstrip("$"), alias, label)
