FROM python:3.11-slim

COPY . /source
RUN pip install --no-cache-dir --constraint /source/constraints.txt /source \
    && rm -r /source \
    && useradd --system --create-home --home-dir /data cardpost

USER cardpost
ENV CARDPOST_DATA_DIR=/data
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["cardpost"]
CMD ["serve", "--host", "0.0.0.0"]
