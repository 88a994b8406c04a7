<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.asunani</groupId>
    <artifactId>asunani</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>asunani-infra</artifactId>
  <description>What runs beside the functions, and is never deployed.</description>
  <packaging>pom</packaging>

  <modules>
    <module>testbed</module>
    <module>emulator</module>
    <module>cli</module>
    <module>bench</module>
    <module>system-tests</module>
  </modules>
</project>
