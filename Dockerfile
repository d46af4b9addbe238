# For an outside Postgres: see compose.yaml. This file has not been built; docs/server.md says what was tried.
FROM python:3.13-slim

COPY . /source
RUN pip install --no-cache-dir --constraint /source/requirements.txt /source \
    && useradd --system destino \
    && install --directory --owner destino /data

USER destino
ENV DESTINO_DATA=/data
VOLUME /data
EXPOSE 8000
HEALTHCHECK CMD ["python", "-c", "from urllib.request import urlopen; urlopen('http://127.0.0.1:8000/healthz')"]
ENTRYPOINT ["destino"]
CMD ["serve", "--host", "0.0.0.0"]
