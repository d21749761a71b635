@echo off
rem Runs podplan from the folder it was unpacked into. Set PODPLAN_JAVA_OPTS for JVM options such as -Xmx2g.
setlocal
set "PODPLAN_JAVA=java"
if defined JAVA_HOME set "PODPLAN_JAVA=%JAVA_HOME%\bin\java.exe"
if exist "%PODPLAN_JAVA%" goto run
if not defined JAVA_HOME where /q java && goto run
echo error: podplan needs Java 17 or later. Install it, or set JAVA_HOME. 1>&2
exit /b 2

:run
set "PODPLAN_COMPILER=-XX:TieredStopAtLevel=1"
for %%c in (serve sweep afford backtest track calibrate prices) do if "%~1"=="%%c" set "PODPLAN_COMPILER="
set "PODPLAN_HEAP="
if "%~1"=="track" set "PODPLAN_HEAP=-Xms32m"
"%PODPLAN_JAVA%" -XX:+UseSerialGC -XX:-UsePerfData -Dsun.misc.unsafe.memory.access=allow %PODPLAN_COMPILER% %PODPLAN_HEAP% %PODPLAN_JAVA_OPTS% -jar "%~dp0..\lib\podplan-cli.jar" %*
exit /b %ERRORLEVEL%
