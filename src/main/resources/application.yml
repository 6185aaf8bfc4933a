spring:
  application.name: camelia
  main:
    banner-mode: "off"
    log-startup-info: false
  # Hawtio's pages are served by the console, and its starter does not run on this Spring Boot.
  autoconfigure.exclude:
    - io.hawt.springboot.HawtioEndpointAutoConfiguration
    - io.hawt.springboot.HawtioLogAutoConfiguration
  thymeleaf.prefix: classpath:/console/pages/
  web.resources.add-mappings: false
  task.scheduling.pool.size: 3
server:
  compression.enabled: true
  servlet.session:
    tracking-modes: cookie
    timeout: 8h
    cookie: {name: camelia-session, same-site: lax}
management:
  endpoints.web.exposure.include: health, prometheus
  endpoint.health:
    probes.enabled: true
    group.readiness.include: readinessState, state
  observations.enable: {spring.security: false, tasks.scheduled: false}
camel:
  # A route that an operator has stopped is no reason to restart the service.
  health.enabled: false
  main:
    name: camelia
    routes-collector-enabled: false
    stream-caching-enabled: false
logging:
  level:
    dev.camelia: info
    # Its failures reach the status in our words; its own log repeats them at length, with URLs.
    com.azure: "off"
    # A port in use is reported by the command, in its own words.
    org.springframework.boot.SpringApplication: "off"
    org.springframework.boot.diagnostics: "off"
    # Their failures are reported once, without a stack trace or a password, by the part that meets them.
    org.postgresql: "off"
    org.mariadb: "off"
    com.zaxxer.hikari: error
    org.quartz.impl.jdbcjobstore: "off"
    org.quartz.core: "off"
    org.springframework.web.servlet.mvc.support: error
    # Anybody can ask the storefront for an address that does not exist, and would fill the log.
    org.springframework.web.servlet.PageNotFound: error
