FROM python:3.13-slim-bookworm

# With no REDIS_URL the bot runs this server itself, on the data volume.
RUN apt-get update \
    && apt-get install -y --no-install-recommends redis-server \
    && rm -rf /var/lib/apt/lists/*

COPY requirements/run.txt /src/requirements/run.txt
RUN pip install --no-cache-dir --no-deps --require-hashes -r /src/requirements/run.txt

COPY . /src
RUN pip install --no-cache-dir --no-deps /src

RUN useradd --uid 10001 --user-group --no-create-home --home-dir /data uchast \
    && install -d -o uchast -g uchast -m 700 /data
USER 10001:10001
ENV DATA_DIR=/data
WORKDIR /data
VOLUME /data

ENTRYPOINT ["uchast"]
CMD ["serve"]
