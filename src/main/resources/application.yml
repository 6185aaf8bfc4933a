spring:
  application.name: camelia
  main:
    banner-mode: "off"
    log-startup-info: false
camel:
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
