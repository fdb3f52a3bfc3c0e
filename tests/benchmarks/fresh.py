"""Measurements that must not inherit this process's caches or memory."""

from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context


def in_fresh_process(function, *args):
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(function, *args).result()
