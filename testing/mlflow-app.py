"""Records traces of a small program with MLflow's own client, and exports them in every way.

Usage: python mlflow-app.py EXPORT_FOLDER, with MLFLOW_TRACKING_URI set.
"""

import contextlib
import json
import pathlib
import sys
import time
from unittest import mock

import mlflow
from mlflow.tracing.client import TracingClient


@mlflow.trace(span_type="CHAT_MODEL")
def ask_model(prompt, tokens=100, cost=0.001):
    span = mlflow.get_current_active_span()
    if tokens:
        usage = {"input_tokens": tokens - 10, "output_tokens": 10, "total_tokens": tokens}
        span.set_attribute("mlflow.chat.tokenUsage", usage)
        price = {"input_cost": cost, "output_cost": 0.0, "total_cost": cost}
        span.set_attribute("mlflow.llm.cost", price)
    return "Grüße"


@mlflow.trace(span_type="TOOL")
def charge_card(order):
    raise ConnectionError(f"gateway refused order {order}")


@mlflow.trace(span_type="TOOL")
def read_stock():
    time.sleep(0.9)


@mlflow.trace(span_type="AGENT")
def greet(number):
    return ask_model(f"Greet customer {number}")


@mlflow.trace(span_type="AGENT")
def checkout(order):
    charge_card(order)


@mlflow.trace(span_type="AGENT")
def summarise():
    return ask_model("Summarise everything", tokens=150_000, cost=0.75)


@mlflow.trace(span_type="AGENT")
def restock():
    read_stock()


@mlflow.trace(span_type="AGENT")
def classify():
    return [ask_model("Which team?") for _ in range(4)]


@mlflow.trace(span_type="AGENT")
def draft():
    return ask_model("Draft a reply", tokens=None)


def record():
    for number in range(3):
        greet(number)
        with contextlib.suppress(ConnectionError):
            checkout(1000 + number)
    for scenario in (summarise, restock, draft):
        scenario()
    # As an older client does, so that this trace's spans are stored as an artifact.
    with mock.patch.object(TracingClient, "log_spans", side_effect=NotImplementedError):
        classify()
    last = mlflow.get_trace(mlflow.get_last_active_trace_id())
    assert last.info.tags.get("mlflow.trace.spansLocation") != "TRACKING_STORE"


def export(folder):
    traces = mlflow.search_traces(return_type="list")
    (folder / "traces.jsonl").write_text("\n".join(trace.to_json() for trace in traces))
    (folder / "pretty.json").write_text("\n".join(t.to_json(pretty=True) for t in traces))
    (folder / "dicts.json").write_text(json.dumps([trace.to_dict() for trace in traces]))
    (folder / "strings.json").write_text(json.dumps([trace.to_json() for trace in traces]))
    frame = mlflow.search_traces()
    for orient in ("columns", "records", "index", "split", "table", "values"):
        frame.to_json(folder / f"frame-{orient}.json", orient=orient)
    frame.to_json(folder / "frame.jsonl", orient="records", lines=True)
    frame.drop(columns="trace").to_json(folder / "frame-without-trace.json")
    (folder / "frame-lists.json").write_text(json.dumps(frame.to_dict("list"), default=str))


mlflow.set_experiment("shop")
record()
export(pathlib.Path(sys.argv[1]))
