"""ClickHouse's HTTP interface in front of chdb, which is the real engine without its server: PORT PASSWORD"""

import sys
from base64 import b64encode
from contextlib import closing, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

import chdb

PORT, PASSWORD = sys.argv[1:]


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        self.reply(200, b"Ok.")

    def do_POST(self):
        sql = self.rfile.read(int(self.headers["Content-Length"])).decode()
        if self.headers["Authorization"] != "Basic " + b64encode(f"default:{PASSWORD}".encode()).decode():
            return self.reply(403, b"Code: 516. DB::Exception: default: Authentication failed.")
        try:
            return self.reply(200, run(sql, dict(parse_qsl(urlsplit(self.path).query))))
        except RuntimeError as error:
            return self.reply(500, str(error).encode())

    def reply(self, status, body):
        with suppress(ConnectionError):
            self.send_response(status)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, *_):
        pass


def run(sql, settings):
    form, database = settings.pop("default_format", "TSV"), settings.pop("database", "default")
    settings.pop("wait_end_of_query", None)
    if "query_id" in settings:  # chdb names its queries itself, so the client's name for one goes in its comment
        settings = {"log_comment": settings.pop("query_id"), **settings}
    if sql.startswith("kill query"):
        sql = sql.replace("query_id", "Settings['log_comment']")
    with closing(chdb.connect("data")) as connection:
        connection.query(f"use {database}")
        if settings:
            connection.query("set " + ", ".join(f"{name} = '{value}'" for name, value in settings.items()))
        return connection.query(sql, form).bytes()


with closing(chdb.connect("data")):  # the engine lives while a connection does
    ThreadingHTTPServer.request_queue_size = 64
    ThreadingHTTPServer(("127.0.0.1", int(PORT)), Handler).serve_forever()
