"""The namespaces and classes that come with Clojure, ClojureScript and the JDK."""

from archline.checker.languages.standard import is_standard_in

# Libraries such as `clojure.core.async` and `clojure.data.json` are not among them.
_NAMESPACES = frozenset(
    """clojure.core clojure.core.protocols clojure.core.reducers clojure.core.server clojure.data
    clojure.core.specs.alpha clojure.datafy clojure.edn clojure.inspector clojure.instant
    clojure.java.basis clojure.java.browse clojure.java.io clojure.java.javadoc clojure.java.process
    clojure.java.shell clojure.main clojure.math clojure.pprint clojure.reflect clojure.repl
    clojure.repl.deps clojure.set clojure.spec.alpha clojure.spec.gen.alpha clojure.spec.test.alpha
    clojure.stacktrace clojure.string clojure.template clojure.test clojure.test.junit
    clojure.test.tap clojure.uuid clojure.walk clojure.xml clojure.zip
    cljs.analyzer cljs.analyzer.api cljs.build.api cljs.closure cljs.compiler cljs.compiler.api
    cljs.core cljs.env cljs.js cljs.main cljs.math cljs.nodejs cljs.pprint cljs.reader cljs.repl
    cljs.spec.alpha cljs.spec.gen.alpha cljs.spec.test.alpha cljs.stacktrace cljs.tagged-literals
    cljs.test cljs.util goog""".split()
)
_FAMILIES = ("clojure.lang.", "clojure.asm.", "clojure.browser.", "cljs.repl.", "goog.")


def is_standard(name: str) -> bool:
    if name in _NAMESPACES or name.startswith(_FAMILIES) or is_standard_in("java", name):
        return True
    if name.startswith("node:"):
        return True
    namespace, _, last = name.rpartition(".")
    return last[:1].isupper() and namespace in _NAMESPACES  # such as `cljs.core.PersistentVector`
