FROM eclipse-temurin:17-jdk AS build
WORKDIR /source
COPY . .
RUN ./mvnw -B -q -ntp -Dquick -Prelease -Dmaven.test.skip=true package && tar -xzf target/camelia-release.tar.gz -C /opt

FROM eclipse-temurin:17-jre
COPY --from=build /opt/camelia /opt/camelia
# The first start makes the archive of classes that speeds up every later one.
RUN /opt/camelia/bin/camelia --version \
    && useradd --system --uid 10001 --home-dir /var/lib/camelia --create-home camelia
USER 10001
WORKDIR /var/lib/camelia
VOLUME /var/lib/camelia
EXPOSE 8080
HEALTHCHECK --start-period=60s CMD ["bash", "-c", "exec 3<>/dev/tcp/127.0.0.1/8080 && printf 'GET /actuator/health/liveness HTTP/1.0\\r\\n\\r\\n' >&3 && grep -q '\"UP\"' <&3"]
ENTRYPOINT ["/opt/camelia/bin/camelia"]
CMD ["run", "--config", "/etc/camelia/camelia.yml"]
