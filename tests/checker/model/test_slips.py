import string

import pytest
from hypothesis import given
from hypothesis import strategies as st

from archline.checker.model.slips import Names, Slip


def slip_between(written, declared):
    return next((found.slip for found in Names([declared]).resembling(written)), None)


@pytest.mark.parametrize(
    ("written", "declared", "slip"),
    [
        ("Invocie", "Invoice", Slip.SWAP),
        ("MylCass", "MyClass", Slip.SWAP),
        ("nIvoice", "Invoice", Slip.SWAP),
        ("Плаетж", "Платеж", Slip.SWAP),
        ("invoice", "Invoice", Slip.CASE),
        ("order_service", "OrderService", Slip.CASE),
        ("Cafe\u0301", "Caf\u00e9", Slip.CASE),
        ("Invoce", "Invoice", Slip.ONE_LETTER),
        ("Invoicce", "Invoice", Slip.ONE_LETTER),
        ("order", "orders", Slip.ONE_LETTER),
        ("HttpAdaptor", "HttpAdapter", Slip.ONE_LETTER),
        ("PaymntServce", "PaymentService", Slip.TWO_LETTERS),
        ("OrderRepositroi", "OrderRepository", Slip.TWO_LETTERS),
    ],
)
def test_slips(written, declared, slip):
    assert slip_between(written, declared) == slip


@pytest.mark.parametrize(
    "pair",
    """
    Exception/SourceException Interface1/Interface2 node12/node21 ServiceA/ServiceB M_A/M_B Cat/Car
    IRepository/Repository UserDao/UserDto Encoder/Decoder Serializer/Deserializer Reader/Header
    OrderLine/OrderList Payer/Payee Handle/Handler Validator/Validation Validate/Validator
    ClientV/Client Product/Project 订单管理服务/订单处理服务 OrderService/OrderServiceImpl
    """.split(),
)
def test_names_that_only_resemble_each_other(pair):
    one, other = pair.split("/")
    assert (slip_between(one, other), slip_between(other, one)) == (None, None)


@given(st.text(string.ascii_letters, min_size=3, max_size=40), st.data())
def test_any_swap_is_found_among_many_names(name, data):
    at = data.draw(st.integers(0, len(name) - 2))
    swapped = name[:at] + name[at + 1] + name[at] + name[at + 2 :]
    crowd = [f"{word}{letter}Service" for word in ("Order", "m") for letter in string.ascii_letters]
    found = [each.name for each in Names([name, *crowd]).resembling(swapped)]
    assert name in found or swapped == name


def test_the_surest_comes_first():
    found = Names(["Invoices", "Invoice", "Other"]).resembling("invoice")
    assert [each.name for each in found] == ["Invoice", "Invoices"]
