"""Bytes that Django's test client cannot send."""

import socket

import pytest

SOCKET = b"Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
SOCKET += b"Sec-WebSocket-Key: YWFhYWFhYWFhYWFhYWFhYQ==\r\n"
MULTIPART = b"Content-Type: multipart/form-data; boundary=x"
FIELD = b'--x\r\nContent-Disposition: form-data; name="%b"\r\n\r\n%b\r\n'
SURROGATES = b"".join(FIELD % (name, b"a\\ud800") for name in (b"login", b"password", b"text"))
REQUESTS = [
    (b"GET /%ff%fe/", b"", b""),
    (b"GET /players/%ed%a0%80/", b"", b""),
    (b"GET /history/?opponent=%ff%ed%a0%80", b"", b""),
    (b"GET /history/?" + b"a=1&" * 2000, b"", b""),
    (b"GET /static/%00", b"", b""),
    (b"GET /static/../settings.py", b"", b""),
    (b"GET /static/portal/site.css", b"Range: bytes=9-1,x\r\nIf-Modified-Since: \xff\r\n", b""),
    (b"GET /", b'Cookie: sessionid="\\000aaaaaaaaaa\xff"; messages=\xff\r\n', b""),
    (b"GET /", b"Accept-Language: \xff;q=x\r\nHX-Request: true\r\nHX-Current-URL: //[\r\n", b""),
    (b"GET /", b"Content-Type: text/plain; charset=hex; a*=b'c'%ff\r\n", b""),
    (b"GET /history/?a=b", b"Content-Type: text/plain; charset=hex\r\n", b""),
    (b"GET /history/?opponent=%5Cud800", b"Content-Type: a/b; charset=unicode_escape\r\n", b""),
    (b"POST /import/", MULTIPART + b"\r\n", b"--x\r\nbroken"),
    (b"POST /import/", MULTIPART + b"; charset=unicode_escape\r\n", SURROGATES + b"--x--"),
    (b"POST /accounts/login/", MULTIPART + b"; charset=unicode_escape\r\n", SURROGATES + b"--x--"),
    (b"GET /ws/m/%00/", SOCKET, b""),
    (b"GET /ws/m/a/seat/99999999999999999999/", SOCKET, b""),
    (b"GET /ws/site/?lang=%ff", SOCKET + b"Origin: http://[\r\n", b""),
]


@pytest.mark.parametrize(("line", "headers", "body"), REQUESTS, ids=range(len(REQUESTS)))
def test_none_gives_a_500(workerless, line, headers, body):
    token = b"c" * 32
    headers += b"Host: 127.0.0.1\r\nCookie: csrftoken=%b\r\nX-CSRFToken: %b\r\n" % (token, token)
    with socket.create_connection(("127.0.0.1", workerless.webs[0].port), 30) as connection:
        length = b"Content-Length: %d\r\n\r\n" % len(body)
        connection.sendall(line + b" HTTP/1.1\r\n" + headers + length + body)
        assert int(connection.recv(12)[9:]) < 500, workerless.logs[-500:]
