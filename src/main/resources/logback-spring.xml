<configuration>
  <include resource="org/springframework/boot/logging/logback/defaults.xml"/>
  <springProperty name="format" source="camelia.logs" defaultValue="text"/>
  <include resource="logs/${format}.xml"/>
  <root level="WARN">
    <appender-ref ref="console"/>
  </root>
</configuration>
