# From the top of the repository: docker build --file deploy/Dockerfile .
FROM python:3.11-slim AS build
COPY . /source
RUN python -m venv /opt/paiju/venv \
 && /opt/paiju/venv/bin/pip install --no-cache-dir --constraint /source/constraints.txt "/source[server]"

FROM python:3.11-slim
RUN useradd --system --create-home --home-dir /var/lib/paiju paiju
COPY --from=build /opt/paiju/venv /opt/paiju/venv
COPY deploy/gunicorn.conf.py /opt/paiju/
ENV PATH=/opt/paiju/venv/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    PAIJU_DATA=/var/lib/paiju \
    PAIJU_BIND=0.0.0.0:8000
USER paiju
WORKDIR /var/lib/paiju
EXPOSE 8000
CMD ["gunicorn", "--config", "/opt/paiju/gunicorn.conf.py"]
