"""A file that a symlink gives a second name is not taken for two that declare the same."""

import pytest


@pytest.mark.parametrize(
    ("suffix", "main", "cart"),
    [
        ("clj", "(ns main (:require cart))", "(ns cart)"),
        ("erl", "f() -> cart:new().", "-module(cart)."),
        ("ex", "Cart.new()", "defmodule Cart do end"),
        ("php", "<?php new Cart;", "<?php class Cart {}"),
        ("rb", "Cart.new", "class Cart; def a; end; end"),
    ],
)
def test_a_name_leads_to_the_real_file(repo, suffix, main, cart):
    repo.write({f"web/main.{suffix}": main, f"shop/cart.{suffix}": cart})
    (repo.root / "alias").symlink_to("shop")
    repo.git("add", ".")
    assert [found["to"] for found in repo.report("scan")["imports"]] == [f"shop/cart.{suffix}"]
