"""The parts of lark-oapi that the adapter uses, without the 10,000 modules that its `__init__` files import."""

from agent.imports import left_empty

with left_empty("lark_oapi", "lark_oapi.ws", "lark_oapi.core", "lark_oapi.core.utils"):
    from lark_oapi.core.utils.decryptor import AESCipher
    from lark_oapi.ws.enum import FrameType
    from lark_oapi.ws.pb.pbbp2_pb2 import Frame

__all__ = ["AESCipher", "Frame", "FrameType"]
