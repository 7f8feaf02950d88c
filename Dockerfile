# The Home Assistant app and the plain container are this one image. The Supervisor builds the last
# stage, and gives no base.
ARG BASE=debian:bookworm-slim

FROM ${BASE} AS python
RUN apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends \
        ca-certificates python3 \
    && rm -rf /var/lib/apt/lists/* /var/cache/apt/* /var/log/apt

FROM python AS build
RUN apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends python3-venv \
    && python3 -m venv /opt/build \
    && python3 -m venv --without-pip /opt/utterd
ENV PIP_NO_CACHE_DIR=1 PIP_NO_DEPS=1 PIP_ONLY_BINARY=:all: PIP_DEFAULT_TIMEOUT=120
# cpu, or cuda for an NVIDIA GPU on amd64.
ARG DEVICE=cpu
# yes, to add the library that HTTP's `aac` needs.
ARG AAC=no
COPY container/build.txt container/aac.txt container/${DEVICE}.txt /pins/
# Behind a proxy with a certificate of its own, give that as the secret "ca".
RUN --mount=type=secret,id=ca \
    if [ -s /run/secrets/ca ]; then export PIP_CERT=/run/secrets/ca; fi \
    && /opt/build/bin/pip install --requirement /pins/build.txt \
    && /opt/build/bin/pip --python /opt/utterd/bin/python install --requirement /pins/${DEVICE}.txt \
    && if [ "${AAC}" = yes ]; then \
        /opt/build/bin/pip --python /opt/utterd/bin/python install --requirement /pins/aac.txt; \
    fi
COPY . /source
# A language's extra is installed into /data when a voice needs it, by pip's wheel from these pins.
RUN cd /source \
    && /opt/build/bin/python -m hatchling build --target wheel --directory /wheel \
    && /opt/build/bin/pip --python /opt/utterd/bin/python install --no-index /wheel/*.whl \
    && cp -r container/extras /opt/utterd/extras \
    && cp /usr/share/python-wheels/pip-*.whl /opt/utterd/extras/

FROM python
COPY --from=build /opt/utterd /opt/utterd
# A new volume takes this mode, so that any user can write to it.
RUN mkdir --mode=1777 /data
# All that is kept is in /data/utterd. /dev/shm can be written even when the root cannot. Zeroconf
# would announce an address that only other containers can reach.
ENV PATH=/opt/utterd/bin:/usr/local/bin:/usr/bin:/bin \
    HOME=/data \
    XDG_CONFIG_HOME=/data \
    XDG_DATA_HOME=/data \
    XDG_RUNTIME_DIR=/dev/shm \
    UTTERD_URI=tcp://0.0.0.0:10200 \
    UTTERD_HTTP=0.0.0.0:10280 \
    UTTERD_VOICE_FOLDERS=/data \
    UTTERD_EXTRA_PINS=/opt/utterd/extras \
    UTTERD_ZEROCONF=false \
    UTTERD_DBUS=false
WORKDIR /data
VOLUME /data
EXPOSE 10200 10280
HEALTHCHECK --interval=30s --timeout=20s --start-period=30m CMD ["utterd-container", "health"]
ENTRYPOINT ["utterd-container"]
