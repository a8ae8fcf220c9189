"""Streamlit apps that the browser benchmarks compare with."""
