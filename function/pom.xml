<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.asunani</groupId>
    <artifactId>asunani</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>asunani-function</artifactId>
  <description>What is deployed. Each function is a module of its own, so that its image holds only its own libraries.</description>
  <packaging>pom</packaging>

  <modules>
    <module>core</module>
    <module>host</module>
    <module>student</module>
    <module>staff</module>
  </modules>
</project>
