"""Entries of the registry."""

from archline.checker.languages.entries.language import Language

# Java, Kotlin and Scala share one index, so the same files steer all three.
JVM_MANIFESTS = (
    *("pom.xml", "build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts"),
    *("*.versions.toml", "*.sbt", "build.sc", "*.mill", "Dependencies.scala"),
    *("*.proto", "*.aidl", "*.sq", "*.scala.*"),  # they say which names are generated
)

ENTRIES: dict[str, Language] = {
    "kotlin": Language(
        title="Kotlin",
        suffixes=(".kt", ".kts"),
        grammars=("tree_sitter_kotlin",),
        manifests=JVM_MANIFESTS,
        file_zones={"*.kts": "config"},
        kin=("java", "scala"),
        package_manifests=("pom.xml", "build.gradle", "build.gradle.kts"),
    ),
    "scala": Language(
        title="Scala",
        suffixes=(".scala", ".sc", ".sbt", ".mill"),
        grammars=("tree_sitter_scala",),
        manifests=JVM_MANIFESTS,
        file_zones={"*.sc": "config", "*.sbt": "config", "*.mill": "config"},
        folder_zones={"project": "config"},
        only_beside={"project": "build.sbt"},
        kin=("java", "kotlin"),
        package_manifests=("build.sbt", "build.sc", "build.mill", "package.mill"),
    ),
}
