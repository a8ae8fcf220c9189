FROM python:3.11-slim

COPY . /source
RUN pip install --no-cache-dir /source && rm -rf /source && useradd --create-home lab
USER lab
WORKDIR /home/lab

# Limits for a public demo; docs/hosting.md lists them.
ENV STREAMLIT_SERVER_ADDRESS=0.0.0.0 \
    STREAMLIT_SERVER_HEADLESS=true \
    STREAMLIT_SERVER_MAX_UPLOAD_SIZE=10 \
    LOGREG_MAX_MEGABYTES=10 \
    LOGREG_MAX_ROWS=100000 \
    LOGREG_MAX_COLUMNS=200 \
    LOGREG_MAX_CELLS=2000000 \
    LOGREG_MAX_TERMS=200 \
    LOGREG_MAX_DESIGN_CELLS=5000000

EXPOSE 8501
HEALTHCHECK CMD python -c "import os, urllib.request as web; base = os.environ.get('STREAMLIT_SERVER_BASE_URL_PATH', '').strip('/'); web.urlopen('http://127.0.0.1:8501/' + (base + '/_stcore/health').lstrip('/'), timeout=5)"
ENTRYPOINT ["logreg-lab"]
