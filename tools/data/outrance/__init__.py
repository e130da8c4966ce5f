"""Rebuilds the data of 1914 Offensive à outrance: python -m tools.data.outrance"""
