# From the repository's root: docker build -f deploy/Dockerfile -t cardhall .
# The full image has the C compiler for the engines. To leave them plain: --build-arg CARDHALL_COMPILE=0
FROM python:3.11 AS build
ARG CARDHALL_COMPILE=1
COPY . /src
RUN python -m venv --without-pip /opt/cardhall \
 && pip --python /opt/cardhall/bin/python install --no-cache-dir --constraint /src/constraints.txt /src

FROM python:3.11-slim
COPY --from=build /opt/cardhall /opt/cardhall
RUN install -d -o 10001 -g 10001 /data
# The default store is a SQLite file in the working folder.
WORKDIR /data
USER 10001:10001
ENV PATH=/opt/cardhall/bin:$PATH CARDHALL_HOST=0.0.0.0
EXPOSE 50051 8080 9464
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s \
  CMD ["python", "-c", "import urllib.request as u; u.urlopen('http://127.0.0.1:8080/readyz', timeout=4)"]
ENTRYPOINT ["cardhall"]
CMD ["serve"]
