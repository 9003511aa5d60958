FROM node:22-bookworm-slim AS client
WORKDIR /parlor/web
COPY web/package.json web/package-lock.json ./
RUN npm ci --no-audit --no-fund
COPY web ./
RUN npm run build

FROM python:3.11-slim-bookworm AS package
WORKDIR /parlor
COPY pyproject.toml constraints.txt README.md LICENSE CREDITS.md ./
COPY scripts/build_client.py scripts/
COPY src src
COPY --from=client /parlor/src/parlor/web src/parlor/web
RUN python -m venv /opt/parlor && /opt/parlor/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.11-slim-bookworm
RUN apt-get update \
    && apt-get install -y --no-install-recommends stockfish \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --create-home parlor \
    && install -d -m 700 -o parlor /data /models
COPY --from=package /opt/parlor /opt/parlor
ENV PATH=/opt/parlor/bin:$PATH PARLOR_HOST=0.0.0.0 PARLOR_DATA=/data PARLOR_MODEL_CACHE=/models
USER 10001
WORKDIR /data
VOLUME /data /models
EXPOSE 8000
HEALTHCHECK --start-period=20s CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/health')"]
ENTRYPOINT ["parlor"]
CMD ["serve"]
