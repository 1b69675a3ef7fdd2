# From the project's root: docker build -f deploy/Dockerfile -t pbem .

FROM python:3.11-slim AS build
COPY . /source
RUN python -m venv /opt/pbem && /opt/pbem/bin/pip install --no-cache-dir /source

FROM python:3.11-slim
RUN useradd --system --uid 990 --user-group pbem && install -d -o pbem -g pbem -m 700 /data
COPY --from=build /opt/pbem /opt/pbem
ENV PATH=/opt/pbem/bin:$PATH PBEM_DATA=/data PYTHONUNBUFFERED=1
USER pbem
WORKDIR /data
VOLUME /data
ENTRYPOINT ["pbem"]
CMD ["serve"]
