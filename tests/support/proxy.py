"""A loopback relay to a test server, which breaks the link at a chosen statement."""

import contextlib
import socket
import threading

PASS, DROP_BEFORE, DROP_AFTER, GO_SILENT = range(4)


class Proxy:
    """`decide` is called with the start of each packet from a client, and gives one of:

    PASS         relay it
    DROP_BEFORE  close the link, so that the server never sees it
    DROP_AFTER   close the link once the server has answered, so that the client never learns
    GO_SILENT    leave the link open, and relay nothing more on it

    `dropping` is called just before either kind of drop.
    """

    def __init__(self, server_port, decide, dropping=lambda: None):
        self.server_port = server_port
        self.decide = decide
        self.dropping = dropping
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.port = self.listener.getsockname()[1]
        self.sockets = [self.listener]
        threading.Thread(target=self.accept, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.cut(*self.sockets)
        for each in self.sockets:
            each.close()

    @staticmethod
    def cut(*sockets):
        for each in sockets:
            with contextlib.suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)

    def accept(self):
        with contextlib.suppress(OSError):
            while True:
                client, _ = self.listener.accept()
                server = socket.socket()
                self.sockets += [client, server]
                if server.connect_ex(("127.0.0.1", self.server_port)) != 0:
                    self.cut(client)
                    continue
                for end in (client, server):
                    end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                doomed = threading.Event()
                for relay in (self.relay_requests, self.relay_answers):
                    threading.Thread(target=relay, args=(client, server, doomed),
                                     daemon=True).start()

    def relay_requests(self, client, server, doomed):
        with contextlib.suppress(OSError):
            while header := client.recv(4, socket.MSG_WAITALL):
                body = client.recv(int.from_bytes(header[:3], "little"), socket.MSG_WAITALL)
                action = self.decide(body[1:80].decode("latin-1"))
                if action == GO_SILENT:
                    return
                if action == DROP_BEFORE:
                    self.dropping()
                    break
                if action == DROP_AFTER:
                    doomed.set()
                server.sendall(header + body)
        self.cut(client, server)

    def relay_answers(self, client, server, doomed):
        with contextlib.suppress(OSError):
            while answer := server.recv(65536):
                if doomed.is_set():
                    self.dropping()
                    self.cut(client, server)
                    return
                client.sendall(answer)
        self.cut(client)
