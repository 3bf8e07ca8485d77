"""Writes the Parquet files of the tests, with pandas, PyArrow and DuckDB. Run it in this folder."""

import datetime
import decimal

import duckdb
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

frame = pd.DataFrame({"shop": [7, 7], "customer": [31, 45], "x": [1.5, 2.5]})
frame.set_index(["shop", "customer"]).to_parquet("indexed.parquet")

units = {"s": 1, "ms": 10**3, "us": 10**6, "ns": 10**9}
waits = {unit: pa.array([90 * ticks, None], pa.duration(unit)) for unit, ticks in units.items()}
pq.write_table(pa.table(waits), "durations.parquet")
duckdb.sql("copy (select interval '1 month 1 day 1.5 seconds' as wait) to 'interval.parquet'")

noon = datetime.datetime(2024, 2, 29, 12, 0, 0, 250000)
types = {
    "ok": [True, None, False],
    "site": ["NA", None, "Zürich"],
    "key": [2**53 + 1, None, -5],
    "hash": pa.array([2**64 - 1, None, 2**64 - 2], pa.uint64()),
    "single": pa.array([0.1, None, float("inf")], pa.float32()),
    "price": pa.array([decimal.Decimal("12.30"), None, decimal.Decimal("-0.01")]),
    "day": [noon.date(), None, datetime.date(1969, 12, 31)],
    "at": pa.array([noon, None, noon], pa.timestamp("ns")),
    "vec": pa.array([[1, 2.5], None, [3, None]], pa.list_(pa.float32())),
    "ragged": [[1], [], [2, 3]],
    "tags": [["a", "b"], None, ["c"]],
    "nothing": [None] * 3,
    "place": [{"lat": 1.0}, None, {"lat": 2.0}],
}
pq.write_table(pa.table(types), "types.parquet", use_deprecated_int96_timestamps=True)

rows = range(20000)
long = pa.table(
    {
        "n": [None if i % 7 == 0 else i % 300 for i in rows],
        "label": [None if i % 5000 < 1500 else f"k{i % 11}" for i in rows],
        "pair": [None if i % 9 == 0 else [i % 4, 0.5] for i in rows],
    }
)
pages = {"row_group_size": 15000, "data_page_size": 2000, "compression": "zstd"}
pq.write_table(long, "pages-1.parquet", dictionary_pagesize_limit=1000, **pages)
pq.write_table(long, "pages-2.parquet", data_page_version="2.0", **pages)
deltas = {"n": "DELTA_BINARY_PACKED", "label": "DELTA_BYTE_ARRAY"}
pq.write_table(long, "pages-delta.parquet", use_dictionary=False, column_encoding=deltas, **pages)

pq.write_table(pa.table({"x": [1, 2], "note": [None, None]}), "part-0.parquet")
pq.write_table(pa.table({"note": ["late"], "x": [2.5], "more": [True]}), "part-1.parquet")
pq.write_table(pa.table({"x": pa.array([], pa.int64())}), "part-empty.parquet")

pair = pa.table({"a": [1.5, 2.5]})
pq.write_table(pair, "checksums.parquet", compression="none", write_page_checksum=True)
