"""Clojure's ways to load code, its two platforms, and its projects."""

import pytest
from scanning import scanner_of

from archline.checker.languages.api import ParsedFile
from archline.checker.languages.parsed_files import support_for
from support import as_bytes, links, scanned

CART = "src/shop/cart_item.cljc"
SHOP = {"deps.edn": "{}", CART: "(ns shop.cart-item)\n(defrecord Item [])"}
TILLS = {"src/shop/till.clj": "(ns shop.till)", "src/shop/till.cljs": "(ns shop.till)"}


def found(text, more=None, suffix="clj"):
    main = f"src/shop/main.{suffix}"
    return links(main, SHOP | (more or {}) | {main: text})


def files(text, more=None, suffix="clj"):
    return [target for _, kind, target in found(text, more, suffix) if kind == "file"]


@pytest.mark.parametrize(
    "text",
    [
        '(ns ^:a shop.main "doc" {:a 1} (:use [shop.cart-item :only [a]]))',
        "(ns shop.main (:require (shop cart-item) :reload))",
        "(ns shop.main (:require [shop [cart-item :as c]]))",
        "(ns shop.main (:require ^:keep [shop.cart-item :as-alias a :as c]))",
        "(ns shop.main [:require shop.cart-item])",
        "(ns shop.main (:import [shop.cart_item Item]))",
        "(ns shop.main (:gen-class :implements [shop.cart_item.Item]))",
        "(require '[shop.cart-item :as c])",
        "(clojure.core/require (quote shop.cart-item))",
        "(require ['shop.cart-item :as 'c])",
        "(use 'shop.cart-item)",
        "(import '(shop.cart_item Item))",
        "(requiring-resolve 'shop.cart-item/f)",
        "(shop.cart-item/f)",
        "(f #'shop.cart-item/f)",
        "(defmacro m [] `(shop.cart-item/f))",
        "(shop.cart_item.Item. 1)",
        '(ns shop.main (:load "cart_item"))',
        '(ns shop.main) (load "/shop/cart_item")',
        '(load-file "src/shop/cart_item.cljc")',
    ],
)
def test_a_form_that_names_a_namespace_is_a_link(text):
    assert files(text) == [CART]


@pytest.mark.parametrize(
    "text",
    [
        "(ns shop.main (:require [shop.cart-item :as-alias c]))",
        "(ns shop.main (:require [shop [cart-item :as-alias c]]))",
        "(ns shop.main (:require #_shop.cart-item))",
        "(ns shop.main (:refer-clojure :exclude [shop.cart-item]))",
        "(f :shop.cart-item/a ::shop.cart-item/b 'shop.cart-item/c)",
        "(f #shop.cart-item/tag 1)",
        "(require shop.cart-item)",
        "(defmacro m [a] `(require '~a))",
        "(defproject a :ring {:handler shop.cart-item/f})",
        "(f #?(:cljs (shop.cart-item/f) :cljr (shop.cart-item/f)))",
    ],
)
def test_what_loads_nothing_is_no_link(text):
    assert found(text) == []


def test_an_alias_hides_a_namespace_of_its_name():
    text = "(ns shop.main (:require [other.lib :as shop.cart-item])) (shop.cart-item/f)"
    assert files(text) == []


def test_only_in_ns_is_an_entry_cited_at_its_own_line():
    assert found("(ns a (:require (shop\ncart-item)))") == [(2, "file", CART)]
    assert found("(shop.cart-item/f)\n(require\n'shop.cart-item)") == [(2, "file", CART)]


@pytest.mark.parametrize(
    ("suffix", "clause", "expected"),
    [
        ("clj", "(:require shop.till)", ["clj"]),
        ("cljs", "(:require shop.till)", ["cljs"]),
        ("cljc", "(:require shop.till)", ["clj", "cljs"]),
        ("cljs", "(:require-macros shop.till)", ["clj"]),
        ("cljs", "(:require [shop.till :refer-macros [a]])", ["cljs", "clj"]),
        ("cljc", "#?(:cljs (:require shop.till))", ["cljs"]),
        ("cljc", "(:require #?(:cljs a.b :default shop.till))", ["clj"]),
        ("cljc", "(:require [#?(:clj shop.till :cljs a.b) :as t])", ["clj"]),
        ("cljc", "(:require [shop.till #?@(:cljs [:as t])])", ["clj", "cljs"]),
        ("cljc", "(#?(:clj :require :cljs :require-macros) shop.till)", ["clj"]),
    ],
)
def test_each_platform_has_its_own_file(suffix, clause, expected):
    targets = files(f"(ns shop.main {clause})", TILLS, suffix)
    assert targets == [f"src/shop/till.{each}" for each in expected]


def test_a_file_for_one_platform_comes_before_one_for_both():
    more = {"src/shop/cart_item.clj": "(ns shop.cart-item)"}
    assert files("(require 'shop.cart-item)", more) == ["src/shop/cart_item.clj"]


@pytest.mark.parametrize(
    ("entry", "expected"),
    [
        ('["react" :as react]', ("external", "react")),
        ('["./wheel.js" :as wheel]', ("file", "src/shop/wheel.js")),
        ('["/shop/wheel" :as wheel]', ("file", "src/shop/wheel.js")),
        ('["./gone.js"]', ("unresolved", "./gone.js")),
        ("shop.wheel", ("file", "src/shop/wheel.js")),
    ],
)
def test_clojurescript_reaches_javascript(entry, expected):
    more = {"src/shop/wheel.js": 'goog.provide("shop.wheel");'}
    assert found(f"(ns shop.main (:require {entry}))", more, "cljs") == [(1, *expected)]


@pytest.mark.parametrize("name", ["shop.Scale", "shop.Scale$Pan"])
def test_java_is_reached_with_no_grammar(name, monkeypatch):
    monkeypatch.setattr(support_for("java"), "parse", lambda text, suffix: ParsedFile())
    more = {
        "java/Scale.java": "/* package other; */ package shop; class Scale {}",
        "java/other/shop/Scale.java": "package other.shop; class Scale {}",
    }
    assert files(f"(import {name})", more) == ["java/Scale.java"]


def test_a_fixture_does_not_replace_a_standard_class():
    project = {"test/a_test.clj": "(java.io.File. a)", "test/File.java": "package java.io;"}
    assert links("test/a_test.clj", project) == [(1, "external", "java.io.File")]


def test_a_missing_namespace_is_expected_at_its_path():
    [missing] = scanned({"src/shop/main.clj": "(ns shop.main (:require shop.a-b))"}).imports
    assert (missing.kind, missing.expected_at) == ("unresolved", "src/shop/a_b.clj")


@pytest.mark.parametrize(
    ("own", "manifest", "required", "kind"),
    [
        ("com.acme.main", "{}", "com.acme.gone", "unresolved"),
        ("com.acme.main", "{}", "com.other.lib", "external"),
        ("ring.main", '{:deps {ring/ring-json {:mvn/version "1"}}}', "ring.json", "external"),
        ("clojure.main2", "{}", "clojure.data.json", "external"),
    ],
)
def test_only_a_namespace_of_the_project_is_missed(own, manifest, required, kind):
    project = {"deps.edn": manifest, "a.clj": f"(ns {own} (:require {required}))"}
    assert links("a.clj", project) == [(1, kind, required)]


def test_a_require_in_a_function_is_deferred():
    text = "(ns shop.main)\n(require 'shop.till)\n(defn f [] (require 'shop.cart-item 'shop.gone))"
    project = SHOP | TILLS | {"src/shop/main.clj": text}
    scanner = scanner_of({path: as_bytes(each) for path, each in project.items()})
    imports = scanner.imports_of("src/shop/main.clj")
    assert [(each.line, scanner.is_deferred(each)) for each in imports] == [(2, False), (3, True)]


@pytest.mark.parametrize(
    ("manifests", "kind"),
    [
        ({"a/deps.edn": '{:deps {b/b {:local/root "../b"}}}'}, "file"),
        ({"a/deps.edn": '{:aliases {:dev {:extra-paths ["../b/src"]}}}'}, "file"),
        ({"a/project.clj": '(defproject a "1" :dependencies [[b/b "1"]])'}, "file"),
        ({"a/deps.edn": "{}", "workspace.edn": "{}"}, "file"),
        ({"a/deps.edn": "{}"}, "external"),
    ],
)
def test_another_project_is_seen_only_as_a_dependency(manifests, kind):
    project = {
        "a/src/a.clj": "(ns a (:require b.core))",
        "b/src/b/core.clj": "(ns b.core)",
        "b/project.clj": '(defproject b "1")',
    }
    assert [row[1] for row in links("a/src/a.clj", project | manifests)] == [kind]


@pytest.mark.parametrize("folder", ["test", ".clj-kondo/imports", "resources/clj-kondo.exports/a"])
def test_a_double_of_a_library_is_not_meant(folder):
    more = {f"{folder}/lib/core.clj": "(ns lib.core)"}
    assert found("(require 'lib.core)", more) == [(1, "external", "lib.core")]


def test_a_namespace_named_test_is_a_part_of_the_product():
    more = {"src/shop/test/check.clj": "(ns shop.test.check)"}
    assert files("(require 'shop.test.check)", more) == ["src/shop/test/check.clj"]


def test_a_namespace_in_two_files_is_unresolved():
    more = {"other/shop/cart_item.cljc": "(ns shop.cart-item)"}
    assert found("(require 'shop.cart-item)", more) == [(1, "unresolved", "shop.cart-item")]


def test_a_broken_manifest_is_reported():
    project = SHOP | {"deps.edn": "\n{:paths [", "src/a.clj": "(require 'clojure.set)"}
    assert scanned(project).unreadable == [("deps.edn", 2, "'[' is never closed")]


def test_a_lone_cr_ends_a_comment():
    assert found("; first\r(require 'shop.cart-item)\n") == [(2, "file", CART)]


def test_a_file_that_git_ignores_is_not_missed():
    text = '(ns shop.main (:require shop.version "./wasm.js"))'
    assert found(text, {".gitignore": "version.cljs\nwasm.js\n"}, "cljs") == []


@pytest.mark.parametrize(
    "start",
    [
        "(ns shop.main (:refer-clojure :exclude [load import]))",
        "(ns shop.main) (defn- load [a]) (defn ^:private import [a])",
    ],
)
def test_a_function_of_the_file_may_have_the_name_of_a_loader(start):
    assert found(f'{start} (load "prices") (import rows)') == []
    assert files(f'{start} (clojure.core/load "cart_item")') == [CART]


def test_a_script_may_be_named_after_the_library_that_it_uses():
    script = {"notes/tables.clj": "(ns tables (:require tables.api shop.gone))"}
    assert links("notes/tables.clj", SHOP | script) == [
        (1, "external", "tables.api"),
        (1, "unresolved", "shop.gone"),
    ]


def test_quotes_before_no_form_hide_nothing():
    assert files("(a ' ' ') (shop.cart-item/f)") == [CART]


def test_a_comment_in_a_manifest_ends_at_a_cr():
    project = {
        "app/deps.edn": ';; the app\r{:deps {a/b {:local/root "../lib"}}}\r',
        "app/src/app.clj": "(ns app (:require [lib.core]))",
        "lib/deps.edn": "{}",
        "lib/src/lib/core.clj": "(ns lib.core)",
    }
    assert links("app/src/app.clj", project) == [(1, "file", "lib/src/lib/core.clj")]
