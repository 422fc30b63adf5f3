import contextlib
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from playout.errors import PlayoutError
from playout.mqtt.broker import Broker
from support.broker import make_certificate


@pytest.mark.parametrize(
    ("url", "shown", "user", "password"),
    [
        ("mqtt://example.org", "mqtt://example.org:1883", None, None),
        (" MQTTS://Example.org/\n", "mqtts://example.org:8883", None, None),
        ("localhost:1884", "mqtt://localhost:1884", None, None),
        ("mqtt://me@[::1]:5", "mqtt://[::1]:5", "me", None),
        ("mqtt://a%40b:c%3Ad+e@host", "mqtt://host:1883", "a@b", "c:d+e"),
        ("mqtt://me:p@ss:100%@host", "mqtt://host:1883", "me", "p@ss:100%"),
    ],
)
def test_urls(url, shown, user, password):
    broker = Broker.parse(url)
    assert (str(broker), broker.user, broker.read_password()) == (shown, user, password)


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("http://me:sesame@host", "must begin with"),
        ("mqtt://me:sesame@", "needs a host"),
        ("mqtt://me:sesame@my host", "needs a host"),
        ("mqtt://me:sesame@host:0", "port above 0"),
        ("mqtt://me:sesame@host:65536", "bad host or port"),
        ("mqtt://me:sesame@a..b", "bad host or port"),
        ("mqtt://me:sesame", "bad host or port"),
        ("mqtt://me:sesame/1@host", "%2F"),
        ("mqtt://me:12#sesame@host", "%23"),
        ("mqtt://me:12?sesame@host", "%3F"),
        ("mqtt://me:[sesame@host", "%5B"),
        ("mqtt://me:sesame%ff@host", "not UTF-8"),
        ("mqtt://:sesame@host", "no user"),
        ("mqtt://host?password=sesame", "takes only"),
        ("mqtt://me:sesame@host?password-file=x", "both"),
        ("mqtt://host?ca=x", "must begin with mqtts://"),
        ("mqtts://host?ca=missing.pem", "No such file"),
        ("mqtts://host?cert=missing.pem", "no such file"),
        (f"mqtts://host?ca={quote(__file__)}", "not a PEM certificate"),
        (f"mqtts://host?cert={quote(__file__)}", "not a PEM certificate"),
        ("mqtts://host?key=x", "no cert"),
    ],
)
def test_a_bad_url_is_explained_without_its_password(url, cause):
    with pytest.raises(PlayoutError, match=cause) as refusal:
        Broker.parse(url)
    assert "sesame" not in str(refusal.value)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_only_the_given_authority_is_trusted_however_it_was_saved(tmp_path, encoding):
    path, _ = make_certificate(tmp_path, "ours")
    path.write_text("# Autorité\n" + path.read_text(), encoding=encoding, newline="\r\n")
    assert Broker.parse(f"mqtts://host?ca={path}").tls.cert_store_stats()["x509"] == 1
    path.write_text("")
    with pytest.raises(PlayoutError, match="not a PEM certificate"):
        Broker.parse(f"mqtts://host?ca={path}")


@given(st.text(min_size=1), st.text(min_size=1))
def test_any_credentials_survive_percent_encoding(user, password):
    broker = Broker.parse(f"mqtt://{quote(user, safe='')}:{quote(password, safe='')}@host")
    assert (broker.user, broker.password) == (user, password)
    assert repr(broker) == repr(Broker.parse("host"))


@given(st.lists(st.sampled_from([*":/@?#[]%&=. a1é\0~", "mqtt://", "password-file=", "%00"])))
def test_any_text_is_a_broker_or_a_clear_error(parts):
    with contextlib.suppress(PlayoutError):
        assert Broker.parse("".join(parts)).host
