# From the top of the repository: docker build --file deploy/Dockerfile .
FROM python:3.11-slim AS build
COPY . /source
RUN python -m venv /opt/paiju/venv \
 && /opt/paiju/venv/bin/pip install --no-cache-dir --constraint /source/constraints.txt /source

FROM python:3.11-slim
RUN useradd --system --create-home --home-dir /var/lib/paiju paiju
COPY --from=build /opt/paiju/venv /opt/paiju/venv
ENV PATH=/opt/paiju/venv/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    PAIJU_DATA=/var/lib/paiju \
    PAIJU_BIND=0.0.0.0:8000
USER paiju
WORKDIR /var/lib/paiju
EXPOSE 8000
CMD ["paiju", "web"]
