FROM python:3.11-slim-bookworm AS build
RUN pip install --no-cache-dir uv==0.14.0
ENV UV_PROJECT_ENVIRONMENT=/opt/threadcount UV_LINK_MODE=copy UV_PYTHON_DOWNLOADS=never
WORKDIR /src
COPY pyproject.toml uv.lock ./
RUN uv sync --locked --no-dev --extra traces --no-install-project
COPY . .
RUN uv sync --locked --no-dev --extra traces --no-editable

FROM python:3.11-slim-bookworm
RUN useradd --uid 10001 --create-home threadcount && install -d -o threadcount -m 700 /data
COPY --from=build /opt/threadcount /opt/threadcount
ENV PATH=/opt/threadcount/bin:$PATH THREADCOUNT_HOME=/data THREADCOUNT_PORT=8400
USER 10001
WORKDIR /data
EXPOSE 8400
HEALTHCHECK --interval=15s --timeout=5s --start-period=60s \
    CMD ["python", "-c", "import os, urllib.request as r; r.urlopen(f'http://127.0.0.1:{os.environ[\"THREADCOUNT_PORT\"]}/readyz', timeout=4)"]
CMD ["threadcount", "serve"]
