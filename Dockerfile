FROM python:3.13-slim AS build
RUN python -m venv /opt/cliffhanger
WORKDIR /source
COPY requirements/runtime.txt ./
RUN /opt/cliffhanger/bin/pip install --no-cache-dir --require-hashes --requirement runtime.txt
COPY pyproject.toml README.md ./
COPY alembic alembic
COPY service service
RUN /opt/cliffhanger/bin/pip install --no-cache-dir --no-deps .

FROM python:3.13-slim
RUN useradd --uid 10001 --no-create-home cliffhanger && install --directory --owner cliffhanger /data
COPY --from=build /opt/cliffhanger /opt/cliffhanger
ENV PATH=/opt/cliffhanger/bin:$PATH \
    CLIFFHANGER_DATABASE_URL=sqlite:////data/cliffhanger.db
USER 10001
# asyncpg looks for TLS files in the home folder, so it must be one that this user can read.
ENV HOME=/data
EXPOSE 8000
HEALTHCHECK --interval=15s --timeout=5s --start-period=30s \
    CMD ["python", "-c", "import urllib.request as r; r.build_opener(r.ProxyHandler({})).open('http://127.0.0.1:8000/readyz')"]
ENTRYPOINT ["cliffhanger"]
CMD ["serve", "--host", "0.0.0.0"]
