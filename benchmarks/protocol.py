"""A visitor without a browser, who speaks Streamlit's WebSocket protocol."""

import asyncio
import json
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any
from uuid import uuid4

import requests
from streamlit.proto.Alert_pb2 import Alert
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import ClientConnection, connect

_PATIENCE = 120


class Client:
    def __init__(self, site: str, socket: ClientConnection, page: str) -> None:
        self.site, self.socket, self.page = site, socket, page
        self.errors = 0
        self.session = self.uploader = ""
        self.sliders: dict[str, tuple[str, int, list[float]]] = {}

    async def rerun(self, *changed: WidgetState) -> float:
        """The seconds until the page has run to its end."""
        message, start = BackMsg(), time.perf_counter()
        message.rerun_script.page_name = self.page
        message.rerun_script.widget_states.widgets.extend(changed)
        await self.socket.send(message.SerializeToString())
        while True:
            answer = await self._receive()
            finished = answer.WhichOneof("type") == "script_finished"
            if finished and answer.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN:
                return time.perf_counter() - start

    async def _receive(self) -> ForwardMsg:
        async with asyncio.timeout(_PATIENCE):
            answer = ForwardMsg.FromString(await self.socket.recv(decode=False))
        element = answer.delta.new_element
        kind = element.WhichOneof("type")
        self.session = self.session or answer.new_session.initialize.session_id
        self.errors += kind == "exception" or (
            kind == "alert" and element.alert.format == Alert.ERROR
        )
        if kind == "file_uploader":
            self.uploader = element.file_uploader.id
        elif kind == "bidi_component" and element.bidi_component.bytes.startswith(
            b'{"kind":"sliders"'
        ):
            for index, slider in enumerate(json.loads(element.bidi_component.bytes)["sliders"]):
                self.sliders[slider["label"]] = element.bidi_component.id, index, slider["stops"]
        return answer

    async def move(self, label: str, share: float) -> float:
        component, index, stops = self.sliders[label]
        gesture: dict[str, Any] = {"serial": uuid4().hex, "slider": index, "done": True}
        gesture["value"] = stops[round(share * (len(stops) - 1))]
        return await self.rerun(
            WidgetState(id=component, json_value=json.dumps({"gesture": gesture}))
        )

    async def upload(self, data: bytes) -> None:
        request = BackMsg()
        request.file_urls_request.file_names.append("data.csv")
        request.file_urls_request.session_id = self.session
        await self.socket.send(request.SerializeToString())
        while not (found := (await self._receive()).file_urls_response.file_urls):
            pass
        await asyncio.to_thread(self._put, found[0].upload_url, data)
        state = WidgetState(id=self.uploader)
        state.file_uploader_state_value.uploaded_file_info.add(
            name="data.csv", size=len(data), file_id=found[0].file_id, file_urls=found[0]
        )
        await self.rerun(state)

    def _put(self, path: str, data: bytes) -> None:
        with requests.Session() as web:
            web.trust_env = False
            token = web.get(f"{self.site}/_stcore/health").cookies["_streamlit_xsrf"]
            headers = {"X-Xsrftoken": str(token)}
            web.put(
                self.site + path, files={"file": ("data.csv", data)}, headers=headers
            ).raise_for_status()


@asynccontextmanager
async def visiting(site: str, page: str) -> AsyncIterator[Client]:
    stream = f"{site.replace('http', 'ws', 1)}/_stcore/stream"
    async with connect(
        stream, max_size=None, proxy=None, compression=None, open_timeout=60
    ) as socket:
        client = Client(site, socket, page)
        await client.rerun()
        yield client
