"""An AG-UI back end with one tool, whose failures become cards. It needs only the standard library.

    BOOKS_URL=https://books.example python3 server.py 8000

There is no model here: each typed message is taken as the address to invoice.
"""

import json
import os
import sys
import threading
import uuid
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.error import HTTPError
from urllib.request import Request, urlopen

# The work that each tool call stands for, by thread and call. A real back end keeps this in its database.
works = {}
lock = threading.Lock()


def post(path, body):
    with urlopen(Request(f"{os.environ['BOOKS_URL']}/{path}", json.dumps(body).encode()), timeout=10) as reply:
        return json.load(reply)["id"]


def send_invoice(work):
    """Does the steps that are left, and never one that is completed or in doubt."""
    customer, invoice = steps = work["steps"]
    requests = [
        (customer, lambda: post("customer", work["input"])),
        (invoice, lambda: post("invoice", {"customerId": customer["id"]})),
    ]
    for step, send in requests:
        if step["status"] in ("not_started", "failed"):
            step["status"] = "unknown"
            try:
                step.update(id=send(), status="completed")
            except HTTPError as error:
                work["status"] = error.code
                # Only a 4xx proves that the step was turned away.
                if 400 <= error.code < 499:
                    step["status"] = "failed"
            except (OSError, ValueError):
                work["status"] = 504
        if step["status"] != "completed" or not customer.get("id"):
            problem = {"type": "about:blank", "status": work["status"], "steps": steps}
            return {"problem": {**problem, "actions": [{"kind": "resume"}]}}
    return {"id": invoice.get("id")}


def settle(work, answer):
    """Records what the person found out about the step in doubt."""
    for step in work["steps"]:
        if step["status"] == "unknown" and answer["status"] in ("completed", "not_started"):
            step.update(status=answer["status"], id=answer.get("id", ""))


def find_work(thread, message):
    """The work to do now: new for a typed message, and the card's own for a choice."""
    choice = message.get("metadata", {}).get("problem")
    if not choice:
        steps = [{"label": label, "status": "not_started"} for label in ("Create customer", "Send invoice")]
        return {"input": {"email": message["content"]}, "steps": steps}
    work = works.get((thread, choice.get("toolCallId")))
    if work and choice["action"] == "settle":
        settle(work, choice["settlement"])
    return work if choice["action"] in ("retry", "resume") else None


def run(request):
    ids = {"threadId": request["threadId"], "runId": request["runId"]}
    yield {"type": "RUN_STARTED", **ids}
    with lock:
        work = find_work(request["threadId"], request["messages"][-1])
    if work:
        call = {"toolCallId": str(uuid.uuid4())}
        works[request["threadId"], call["toolCallId"]] = work
        yield {"type": "TOOL_CALL_CHUNK", **call, "toolCallName": "sendInvoice", "delta": json.dumps(work["input"])}
        with lock:
            content = json.dumps(send_invoice(work))
        yield {"type": "TOOL_CALL_RESULT", **call, "messageId": str(uuid.uuid4()), "content": content}
    yield {"type": "RUN_FINISHED", **ids}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["content-length"])))
        self.send_response(200)
        self.send_header("content-type", "text/event-stream")
        self.end_headers()
        for event in run(request):
            self.wfile.write(f"data: {json.dumps(event)}\n\n".encode())


server = ThreadingHTTPServer(("127.0.0.1", int(sys.argv[1])), Handler)
print(f"http://127.0.0.1:{server.server_port}", flush=True)
server.serve_forever()
