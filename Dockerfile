# One image for the API and the workers.
FROM python:3.11-slim-bookworm AS build
COPY . /source
# The build fetches Node from PyPI, and puts the pages into the package.
RUN python -m venv /opt/genewire \
    && /opt/genewire/bin/pip install --no-cache-dir \
       --constraint /source/constraints.txt "/source[server]"

FROM python:3.11-slim-bookworm
COPY --from=build /opt/genewire /opt/genewire
RUN useradd --uid 10001 --create-home genewire \
    && install --directory --owner genewire --mode 700 /data
USER 10001
# The compiled kernels are kept on the volume, so only the first start waits for them.
ENV PATH=/opt/genewire/bin:$PATH \
    GENEWIRE_DATA_DIR=/data \
    NUMBA_CACHE_DIR=/data/kernels
VOLUME /data
EXPOSE 8000
CMD ["genewire", "serve", "--host", "0.0.0.0", "--port", "8000", "--no-browser"]
