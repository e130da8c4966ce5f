"""Jupyter's connection between a page and its kernel, made safe while its socket closes."""

from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection


class KernelConnection(ZMQChannelsWebsocketConnection):
    _protocol: str | None = None

    @property
    def subprotocol(self) -> str | None:
        """Tornado forgets it as soon as it begins to close, while messages still come and go.

        Jupyter would read them by the wrong protocol, and take one for 100 million parts.
        """
        self._protocol = super().subprotocol or self._protocol
        return self._protocol
