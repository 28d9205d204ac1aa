"""Which names PHP itself has, with the extensions that come with it."""

import re

from archline.checker.languages.php.built_in_names import CLASSES, FUNCTION_FAMILIES, FUNCTIONS

_CLASS_FAMILIES = re.compile(
    r"""(?x)
      (?: Reflection | DOM | Spl | Intl ) (?: [A-Z] [A-Za-z]* )?
    | Recursive [A-Za-z]* Iterator
    | (?: BcMath | Dba | Dom | FFI | FTP | LDAP | Odbc | Pcntl | Pdo | PgSql | Soap
        | Random (?: \\Engine )? | Uri (?: \\Rfc3986 | \\WhatWg )? ) \\ \w+
    """
)
_CONSTANT_FAMILIES = re.compile(
    r"""(?x)
      (?: ARRAY_FILTER | CASE | CURL[A-Z]* | DATE | DEBUG_BACKTRACE | E | ENT | EXTR | FILE
        | FILTER | GLOB | JSON | LC | LIBXML | LOCK | M | MB_CASE | OPENSSL | PASSWORD | PATHINFO
        | PHP | PREG | SEEK | SODIUM | SORT | STR_PAD | STREAM | T | UPLOAD_ERR ) _ [A-Z0-9_]+
    | DIRECTORY_SEPARATOR | PATH_SEPARATOR | INF | NAN | STDERR | STDIN | STDOUT
    """
)


def is_built_in(kind: str, name: str) -> bool:
    if kind == "class":
        return name.lower() in CLASSES or bool(_CLASS_FAMILIES.fullmatch(name))
    if kind == "function":
        family, underscore, _ = name.lower().partition("_")
        return name.lower() in FUNCTIONS or (bool(underscore) and family in FUNCTION_FAMILIES)
    return bool(_CONSTANT_FAMILIES.fullmatch(name))


def is_standard(name: str) -> bool:
    """For the name of an external target, which does not say what kind of thing it is."""
    if name[:1].islower():
        return is_built_in("function", name) or is_built_in("class", name)
    return is_built_in("class", name) or is_built_in("const", name)
