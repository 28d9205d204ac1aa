"""The kinds of declaration that these languages add to those of `declared_names`."""

from archline.checker.languages.support.names.declared_names import TYPE

# A Java module extends those that it requires transitively, and its members are the packages that
# it exports.
MODULE = "module"
REQUIRED_MODULE = "requires"

# These stand at the top level of a package, and Java cannot name them. A function or a property
# `extends` its receiver, as that is written. A function's `members` are its parameters, as
# `overloads` spells them.
ALIAS = "alias"
FUNCTION = "function"
PROPERTY = "property"
TYPE_KINDS = (TYPE, ALIAS)

# These say more of a name that the same file declares.
INTERFACE = "interface"
EXPECTED = "expect"
ACTUAL = "actual"
OBJECT = "object"  # of Scala, which Java knows as `Name$`
OF_OBJECT = "$"  # an object's members are those of an inner type with this after its name

# Its members are those that the file overrides anywhere. A library's class may have them.
OVERRIDES = "overrides"

# The class that holds a Kotlin file's functions. Its name is one word, or "" for `FileKt`.
FACADE = "facade"

# These two are named as their Scala package is.
PACKAGE_OBJECT = "package object"
GIVEN = "given"  # or an implicit, at the top level. It `extends` the words of its type
