"""Elixir's names, scopes and projects, and what Phoenix adds."""

import pytest
from scanning import scanner_of

from archline.checker.languages.elixir import SUPPORT
from support import as_bytes, links, scanned


def module(name, body=""):
    return f"defmodule {name} do\n{body}\nend\n"


def mix(name, more=""):
    return module("Any.Build", f"use Mix.Project\ndef project, do: [app: :{name}, {more}]")


SHOP = {
    "mix.exs": mix("shop", 'deps: [{:jason, "~> 1.0"}]'),
    "lib/cart.ex": module("Shop.Cart"),
    "lib/item.ex": module("Shop.Cart.Item"),
    "lib/till.ex": module("Shop.Till"),
}
CART = "lib/cart.ex"
ITEM = "lib/item.ex"


def found(body, more=None, name="Shop.Main"):
    """What a module with that body links to. The body starts on line 2."""
    return links("lib/main.ex", SHOP | (more or {}) | {"lib/main.ex": module(name, body)})


def files(body, more=None, name="Shop.Main"):
    rows = found(body, more, name)
    return [(line, target) for line, kind, target in rows if kind == "file"]


def scanner_for(project):
    return scanner_of({path: as_bytes(text) for path, text in project.items()})


@pytest.mark.parametrize(
    "code",
    [
        "Shop.Cart.new()",
        "%Shop.Cart{}",
        "&Shop.Cart.new/0",
        "children = [Shop.Cart]",
        '"#{Shop.Cart.new()}"',
        "use Shop.Cart",
        "require Shop.Cart",
        "import Shop.{Cart}",
        "alias Shop.Cart",
        "@behaviour Shop.Cart",
        "defimpl Shop.Cart, for: Map do end",
        "defimpl Inspect, for: [Map, Shop.Cart] do end",
        "defdelegate new, to: Shop.Cart",
        "Elixir.Shop.Cart.new()",
        ':"Elixir.Shop.Cart".new()',
        "Shop . Cart.new()",
        "quote(do: Shop.Cart.new())",
    ],
)
def test_any_name_in_code_is_a_link(code):
    assert files(code) == [(2, CART)]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("alias Shop.{\nCart,\nCart.Item}\nItem.new(Cart)", [(2, CART), (2, ITEM)]),
        ("alias Shop.Cart, as: Till\nTill.new()", [(2, CART)]),
        ("require Shop.Cart, as: C\nC.Item.new()", [(2, CART), (3, ITEM)]),
        ("alias Shop.Cart\nCart.Item.new()", [(3, ITEM)]),
        ("alias Shop.Cart\nalias Cart.Item\nItem.new()", [(3, ITEM)]),
        ("alias Shop, as: S\nS.Cart.new()", [(3, CART)]),
        ("def a do\nalias Shop, as: S\nend\nS.Cart.new()", []),
        ("if a do\nalias Shop, as: S\nelse\nS.Cart.new()\nend", []),
        ("case a do\n1 -> alias Shop, as: S\n2 -> S.Cart.new()\nend", []),
        ("S.Cart.new()\nalias Shop, as: S", []),
        ("alias Other.Shop\nShop.Cart.new()", []),
        ("alias unquote(a), as: Shop\nShop.Cart.new()", []),
        ("alias Other.Shop\nElixir.Shop.Cart.new()", [(3, CART)]),
        ("defmodule Shop do\nend\nShop.Cart.new()", []),
        ("quote(do: alias(Shop.Cart))", []),
        ("quote do\nalias Shop.Cart\nCart.new()\nend", [(3, CART)]),
        ("a.Shop.Cart.new()", []),
        ("Shop.Cart.a()\nShop.Cart.b()", [(2, CART)]),
    ],
)
def test_an_alias_holds_in_its_own_scope(body, expected):
    assert files(body) == expected


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("__MODULE__.Cart.new()", [(2, CART)]),
        ("%__MODULE__.Cart{}", [(2, CART)]),
        ("alias __MODULE__.{Cart}", [(2, CART)]),
        ("quote(do: __MODULE__.Cart.new())", []),
        ("quote(do: unquote(__MODULE__).Cart.new())", [(2, CART)]),
        ("defmodule Cart do\n__MODULE__.Item.new()\nend", [(3, ITEM)]),
    ],
)
def test_a_module_knows_its_own_name(body, expected):
    assert files(body, name="Shop") == expected


@pytest.mark.parametrize(
    "definition",
    [
        module("Shop", module("Tax.Rate")),
        module("Shop.Tax", module("__MODULE__.Rate")),
        module("Other", module("Elixir.Shop.Tax.Rate")),
        "alias Shop.Tax\n" + module("Tax.Rate"),
        "defprotocol Shop.Tax.Rate do\nend",
        "defimpl Shop.Tax, for: Rate do\nend",
        module("Shop.Tax", "embeds_one :rate, Rate do\nend"),
        "Mox.defmock(Shop.Tax.Rate, for: Access)",
    ],
)
def test_a_module_is_found_however_it_is_defined(definition):
    assert files("Shop.Tax.Rate.new()", {"lib/tax.ex": definition}) == [(2, "lib/tax.ex")]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("Shop.Gone.new()", [(2, "unresolved", "Shop.Gone")]),
        ("alias Shop.Gone\n%Gone{}", [(2, "unresolved", "Shop.Gone")]),
        ("alias Shop.Gone", [(2, "unresolved", "Shop.Gone")]),
        ("start(name: Shop.PubSub)", []),
        ("alias Shop.PubSub\nstart(name: PubSub)", []),
        ("start(name: Cache)", []),
        ("start(codec: Jason)", [(2, "external", "Jason")]),
        ("if Code.ensure_loaded?(Shop.Extra), do: Shop.Extra.run()", [(2, "external", "Code")]),
        ("@compile {:no_warn_undefined, Shop.Extra}\nShop.Extra.run()", []),
        ("Cart.new()", [(2, "external", "Cart")]),
        (":crypto.hash(:md5, :gone)", [(2, "external", "crypto")]),
    ],
)
def test_only_a_module_of_the_project_is_missed(body, expected):
    assert found(body) == expected


def test_a_library_may_share_the_start_of_the_projects_name():
    more = {"mix.exs": mix("shop", 'deps: [{:shop_pay, "~> 1.0"}]')}
    body = "Shop.Pay.Card.new()\nShop.Refund.new()\nShop.Cart.Gone.new()"
    assert [kind for _, kind, _ in found(body, more)] == ["external", "external", "unresolved"]


def test_a_macro_may_define_modules_below_its_user():
    more = {"lib/cldr.ex": module("Shop.Cldr", "use Cldr")}
    assert found("Shop.Cldr.Number.to_string(1)", more) == []


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("@spec a(Shop.Cart.t()) :: :ok", (2, True)),
        ("alias Shop.Cart\n@type a :: Cart.t()", (2, True)),
        ("alias Shop.Cart\n@type a :: Cart.t()\nCart.new()", (2, False)),
        ("@type a :: Shop.Cart.t()\nShop.Cart.new()", (3, False)),
        ("@type a :: %Shop.Cart{}", (2, False)),
        ("type(Shop.Cart.new())", (2, False)),
    ],
)
def test_a_typespec_is_type_only(body, expected):
    imports = scanned(SHOP | {"lib/main.ex": module("Shop.Main", body)}).imports
    assert [(each.line, each.type_only) for each in imports if each.target == CART] == [expected]


WEB = {
    "lib/web.ex": module(
        "Web",
        """defmacro __using__(which), do: apply(__MODULE__, which, [])
        def view, do: quote(do: unquote(common()))
        def plain, do: quote(do: (def a, do: alias(Shop.Cart)))
        def loop, do: quote(do: use(Web, :loop))
        defp common, do: quote(do: use(Names))""",
    ),
    "lib/names.ex": module("Names", "defmacro __using__(_), do: quote(do: alias(Shop.Cart))"),
}


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("use Web, :view\nCart.new()", [(3, CART)]),
        ("use Web, :view\nuse GenServer\nalias Cart.Item", [(4, ITEM)]),
        ("use Web, :plain\nCart.new()", []),
        ("use Web, :loop\nCart.new()", []),
        ("Cart.new()\nuse Web, :view", []),
        ("defmodule A do\nuse Web, :view\nend\nCart.new()", []),
    ],
)
def test_use_brings_the_aliases_that_its_macro_quotes(body, expected):
    assert [link for link in files(body, WEB) if link[1] != "lib/web.ex"] == expected


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ('scope "/", Shop do\nget "/", Cart, :show\nend', [(3, CART)]),
        ('scope "/", Shop do\nscope "/a", Cart do\nlive "/", Item\nend\nend', [(4, ITEM)]),
        ('scope path: "/", alias: Shop do\nmatch :*, "/", Cart, :a\nend', [(3, CART)]),
        ('scope "/", Shop.Cart do\nend', []),
        ('scope "/", Till do\nget "/", Shop.Cart, :a, alias: false\nend', [(3, CART)]),
        ('scope "/", A do\nscope "/", alias: false do\nget "/", Shop.Cart\nend\nend', [(4, CART)]),
        ('scope "/", Shop do\nend\nget "/", Cart, :show', []),
    ],
)
def test_a_scope_puts_its_name_before_a_route(body, expected):
    assert files(body) == expected


def test_route_helpers_are_in_the_router():
    more = {"lib/router.ex": module("Shop.Router")}
    assert files("alias Shop.Router.Helpers, as: Routes", more) == [(2, "lib/router.ex")]


@pytest.mark.parametrize(
    ("markup", "is_link"),
    [
        ("<Shop.Cart.badge />", True),
        ("<%= Elixir.Shop.Cart.id() %>", True),
        ("<p id={Shop.Cart.id()}>", True),
        ('<p>{"a#{Shop.Cart.id()}"}</p>', True),
        ("<script><%= Shop.Cart.id() %></script>", True),
        ("<p>it's {Shop.Cart.id()}</p>", True),
        ("<script>{Shop.Cart.id()}</script>", False),
        ('<p>{"Shop.Cart.id()"}</p>', False),
        ("<!-- <Shop.Cart.badge /> -->", False),
        ("<%# Shop.Cart.id() %>", False),
    ],
)
def test_a_template_has_code_only_in_its_own_brackets(markup, is_link):
    assert files(f'~H"""\n{markup}\n"""') == [(3, CART)] * is_link
    in_file = links("lib/a.html.heex", SHOP | {"lib/a.html.heex": markup})
    assert in_file == [(1, "file", CART)] * is_link


@pytest.mark.parametrize("template", ["lib/web/page.html.leex", "lib/web/templates/page/a.eex"])
def test_a_template_has_the_aliases_of_its_module(template):
    view = module("Shop.PageView", "alias Shop.Cart")
    project = SHOP | {"lib/web/page.ex": view, template: "<%= Cart.id() %>"}
    assert links(template, project) == [(1, "file", CART)]
    assert scanner_for(project).companions("lib/web/page.ex") == [template]


@pytest.mark.parametrize("comment", ["<%!-- @ --%>", "<%# @ %>"])
def test_a_template_can_have_an_ignore_comment(comment):
    text = comment.replace("@", "archline: ignore R1 on purpose") + "\n{Shop.Cart.id()}\n"
    [ignore] = scanner_for(SHOP | {"lib/a.heex": text}).ignore_comments("lib/a.heex")
    assert (ignore.rules, ignore.reason, ignore.import_lines) == (["R1"], "on purpose", [2])


def test_a_generators_template_raises_no_alarm():
    more = {"lib/new/a.ex": "defmodule <%= @name %> do\nend\n", "lib/b.eex": "<%= Shop.Gone.a() %>"}
    scan = scanned(SHOP | more)
    assert not scan.unreadable
    assert "unresolved" not in [each.kind for each in scan.imports]


@pytest.mark.parametrize(
    "code",
    [":scale.weigh()", "&:scale.weigh/0", "@behaviour :scale", "apply(:scale, f, [])"],
)
@pytest.mark.parametrize("file", ["src/scale.erl", "src/scale.yrl"])
def test_an_erlang_module_is_reached_by_its_atom(code, file):
    assert files(f"{code}\nsend(:scale)", {file: ""}) == [(2, file)]


@pytest.mark.parametrize(
    "code",
    [
        'Code.require_file("../seed.exs", __DIR__)',
        'Code.require_file(Path.expand("../seed.exs", __DIR__))',
        'Code.eval_file(Path.join(__DIR__, "../seed.exs"))',
        'Code.eval_file("seed.exs")',
        'import_config "../seed.exs"',
        'Record.extract(:a, from: "seed.exs")',
    ],
)
def test_a_file_that_is_loaded_is_a_link(code):
    assert files(code, {"seed.exs": ""}) == [(2, "seed.exs")]


@pytest.mark.parametrize(
    ("dependency", "kind"),
    [
        ('{:shop, path: "../.."}', "file"),
        ("{:shop, path: root()}", "file"),
        ("sibling(:shop)", "file"),
        ('{:shop, "~> 1.0"}', "external"),
        ('{:shop, github: "a/shop"}', "external"),
        ("", "external"),
    ],
)
def test_another_project_is_seen_only_through_a_local_dependency(dependency, kind):
    demo = {"x/demo/mix.exs": mix("demo", f"deps: [{dependency}]"), "x/demo/a.ex": "Shop.Cart.a()"}
    assert [row[1] for row in links("x/demo/a.ex", SHOP | demo)] == [kind]


def test_an_umbrellas_applications_see_one_another_without_saying_so():
    project = {
        "mix.exs": mix("all", 'apps_path: "apps"'),
        "apps/a/mix.exs": mix("a"),
        "apps/a/lib/a.ex": "B.run()",
        "apps/b/mix.exs": mix("b"),
        "apps/b/lib/b.ex": module("B"),
    }
    assert links("apps/a/lib/a.ex", project) == [(1, "file", "apps/b/lib/b.ex")]


@pytest.mark.parametrize(
    "path",
    ["deps/jason/lib/jason.ex", "_build/dev/jason.ex", "test/support/jason.ex", "bench/jason.exs"],
)
def test_a_copy_or_a_double_of_a_library_is_not_meant(path):
    assert found("Jason.encode(1)", {path: module("Jason")}) == [(2, "external", "Jason")]


def test_a_folder_named_test_in_lib_is_compiled():
    more = {"lib/shop/test/case.ex": module("Check.Case")}
    assert files("use Check.Case", more) == [(2, "lib/shop/test/case.ex")]


def test_a_module_that_two_files_define_is_unresolved():
    more = {"lib/twin.ex": module("Shop.Cart")}
    assert found("Shop.Cart.new()", more) == [(2, "unresolved", "Shop.Cart")]


def test_a_broken_mix_file_is_reported_with_the_code_below_it():
    project = SHOP | {"mix.exs": "defmodule A do\n  def project, do: [\nend\n", "lib/a.ex": "B.c()"}
    assert [fault.path for fault in scanner_for(project).scan(["lib/a.ex"]).unreadable] == [
        "mix.exs"
    ]


def test_a_script_with_no_suffix_knows_its_own_modules():
    script = "#!/usr/bin/env elixir\n" + module("Shop.Run") + "Shop.Run.go(Shop.Cart)\n"
    imports = scanner_for(SHOP | {"bin/run": script}).imports_of("bin/run")
    assert [(each.line, each.target) for each in imports] == [(5, CART)]


def test_a_test_helper_with_the_projects_name_is_meant_only_if_it_has_no_namesake():
    more = {"test/support/a.ex": module("Shop.Factory") + module("Shop.Cart")}
    assert files("Shop.Factory.a()\nShop.Cart.a()", more) == [(2, "test/support/a.ex"), (3, CART)]


def test_a_file_that_git_ignores_is_not_missed():
    assert found('import_config "mine.exs"') == [(2, "unresolved", "mine.exs")]
    assert found('import_config "mine.exs"', {".gitignore": "mine.exs\n"}) == []


def test_an_atom_in_a_typespec_need_not_be_a_module():
    assert found("@type name :: {:via, Shop.Registry}") == []
    assert found("@type name :: Shop.Gone.t()") == [(2, "unresolved", "Shop.Gone")]


@pytest.mark.parametrize(
    ("code", "is_linked"),
    [
        ("_ = (alias Shop.Cart)", True),
        ("if a, do: alias(Shop.Cart)", False),
        ("fn -> alias Shop.Cart end", False),
        ("try do 1 rescue _ -> 2 after alias Shop.Cart end", False),
    ],
)
def test_an_alias_holds_to_the_end_of_its_block(code, is_linked):
    assert ((3, ITEM) in files(f"{code}\nCart.Item.new()")) == is_linked


@pytest.mark.parametrize(
    "text",
    [
        "defmodule A do\n" * 500 + "end\n" * 500,
        "alias A.A\n" * 500,
        'scope "/", A do\nget "/", B, :c\n' * 500 + "end\n" * 500,
    ],
    ids=["modules", "aliases", "routes"],
)
def test_names_do_not_grow_without_end(text):
    parsed = SUPPORT.parse(text, ".ex")
    names = [each.name for each in parsed.declarations]
    names += [each.detail.prefix + each.detail.name for each in parsed.imports]
    assert 200 < max(map(len, names)) < 300


def test_a_project_sees_another_whose_sources_it_compiles():
    proto = {"proto/mix.exs": mix("wire"), "proto/lib/wire.ex": module("Wire")}
    assert files("Wire.new()", proto) == []
    proto["mix.exs"] = mix("shop", 'elixirc_paths: ["lib", "proto/lib"]')
    assert files("Wire.new()", proto) == [(2, "proto/lib/wire.ex")]


def test_a_file_whose_lines_all_end_in_cr_is_not_one_comment():
    code = "# why\rShop.Cart.new()\r"
    assert links("lib/main.ex", SHOP | {"lib/main.ex": code}) == [(2, "file", CART)]


def test_a_name_that_is_too_long_for_an_atom_is_no_module_of_the_project():
    name = "Shop" + ".Part" * 20_000
    assert found(f"{name}.f()", {"lib/long.ex": module(name)}) == [(2, "external", name)]
