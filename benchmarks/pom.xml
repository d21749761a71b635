<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.podplan</groupId>
    <artifactId>podplan</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>podplan-benchmarks</artifactId>
  <description>JMH benchmarks and fuzzers. Never shipped.</description>

  <properties>
    <java.skip>true</java.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.podplan</groupId>
      <artifactId>podplan-engine</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.podplan</groupId>
      <artifactId>podplan-scenarios</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.podplan</groupId>
      <artifactId>podplan-serve</artifactId>
    </dependency>
    <dependency>
      <groupId>org.openjdk.jmh</groupId>
      <artifactId>jmh-core</artifactId>
      <version>${jmh.version}</version>
    </dependency>
    <dependency>
      <groupId>ca.umontreal.iro.simul</groupId>
      <artifactId>ssj</artifactId>
      <version>3.3.2</version>
      <!-- Its event list and generators need none of its charting and optimisation libraries. -->
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <annotationProcessorPaths combine.children="append">
            <path>
              <groupId>org.openjdk.jmh</groupId>
              <artifactId>jmh-generator-annprocess</artifactId>
              <version>${jmh.version}</version>
            </path>
          </annotationProcessorPaths>
        </configuration>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.6.4</version>
        <executions>
          <execution>
            <phase>process-classes</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <skip>${java.skip}</skip>
              <executable>${java.home}/bin/java</executable>
              <commandlineArgs>-classpath %classpath ${java.args}</commandlineArgs>
              <workingDirectory>${project.build.directory}</workingDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- mvn -q -Pquick,jmh -pl benchmarks -am process-classes -->
    <profile>
      <id>jmh</id>
      <properties>
        <jmh.args>.</jmh.args>
        <java.args>org.openjdk.jmh.Main ${jmh.args}</java.args>
        <java.skip>false</java.skip>
      </properties>
    </profile>
    <!-- mvn -q -Pquick,fuzz -pl benchmarks -am process-classes -->
    <profile>
      <id>fuzz</id>
      <properties>
        <fuzz.seconds>120</fuzz.seconds>
        <fuzz.target>InputFuzzer</fuzz.target>
        <fuzz.args></fuzz.args>
        <java.args>-Xmx512m -XX:+UseSerialGC com.code_intelligence.jazzer.Jazzer --target_class=dev.podplan.benchmarks.internal.fuzz.${fuzz.target} --instrumentation_includes=dev.podplan.** --disabled_hooks=com.code_intelligence.jazzer.sanitizers.FilePathTraversal:com.code_intelligence.jazzer.sanitizers.RegexInjection:com.code_intelligence.jazzer.sanitizers.RegexRoadblocks -dict=../src/fuzz/input.dict -timeout=10 -max_total_time=${fuzz.seconds} ${fuzz.args}</java.args>
        <java.skip>false</java.skip>
      </properties>
      <dependencies>
        <dependency>
          <groupId>com.code-intelligence</groupId>
          <artifactId>jazzer</artifactId>
          <version>0.30.0</version>
          <scope>runtime</scope>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
