# From the repository's root: docker build -f deploy/Dockerfile -t lamapost .
# Another base needs python3, of version 3.11 or later and with venv, and useradd.
ARG BASE=python:3.11-slim

FROM $BASE AS build
COPY . /source
RUN python3 -m venv /opt/lamapost \
    && /opt/lamapost/bin/pip install --no-cache-dir -c /source/constraints.txt /source

FROM $BASE
RUN useradd --uid 10001 --user-group --home-dir /data lamapost \
    && install -d -o lamapost -g lamapost -m 700 /data
COPY --from=build /opt/lamapost /opt/lamapost
ENV PATH=/opt/lamapost/bin:$PATH LAMAPOST_DATA_DIR=/data PYTHONUNBUFFERED=1
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s \
    CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
ENTRYPOINT ["lamapost"]
CMD ["serve", "--host", "0.0.0.0", "--port", "8000"]
