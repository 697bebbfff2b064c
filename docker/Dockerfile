# One image for the site and the workers. Its context is the repository's root.
FROM debian:bookworm-slim AS build
RUN apt-get update && apt-get install -y --no-install-recommends ca-certificates python3-venv
COPY requirements/run.txt /source/requirements/
RUN python3 -m venv /opt/arena && /opt/arena/bin/pip install -r /source/requirements/run.txt
COPY . /source
RUN /opt/arena/bin/pip install --no-deps /source

FROM debian:bookworm-slim
# Debian's packages of the languages on offer, besides Python.
ARG LANGUAGES="g++ default-jdk-headless"
RUN apt-get update \
    && apt-get install -y --no-install-recommends \
        bubblewrap ca-certificates curl libseccomp2 pandoc python3 redis-server tzdata $LANGUAGES \
    && rm -rf /var/lib/apt/lists/*
# A new volume takes the owner of the folder that it is mounted on.
RUN useradd --uid 10001 --home-dir /var/lib/arena arena \
    && install -d -o arena -m 700 /var/lib/arena /var/cache/arena \
    && install -d -o arena /etc/arena/postgres /etc/arena/redis /etc/arena/worker
COPY --from=build /opt/arena /opt/arena
COPY docker/arena docker/generate-secrets /usr/local/bin/

ENV ARENA_DATA=/var/lib/arena ARENA_HOST=0.0.0.0 XDG_CACHE_HOME=/var/cache LANG=C.UTF-8
USER arena
WORKDIR /tmp
EXPOSE 8000
CMD ["arena", "serve"]
