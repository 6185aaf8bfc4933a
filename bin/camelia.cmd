@echo off
rem Starts Camelia. JAVA_OPTS is passed to Java, and jars in lib\ add hooks, drivers and Camel components.
setlocal
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"
"%JAVA%" -cp "%~dp0..\app\camelia.jar;%~dp0..\lib\*" -XX:+AlwaysActAsServerClassMachine -XX:+ExitOnOutOfMemoryError -Xmx512m %JAVA_OPTS% dev.camelia.app.Main %*
exit /b %ERRORLEVEL%
