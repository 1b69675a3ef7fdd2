"""Love Bytes, by Michael White: two players, four Rangers, and a station full of robots."""

from pbem.games.love_bytes.game import LoveBytes

GAME = LoveBytes()
