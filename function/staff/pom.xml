<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.asunani</groupId>
    <artifactId>asunani-function</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>asunani-staff</artifactId>
  <description>StaffFunction: the console, and the operations that it shares with the commands.</description>

  <dependencies>
    <dependency>
      <groupId>org.asunani</groupId>
      <artifactId>asunani-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-csv</artifactId>
      <version>1.14.1</version>
    </dependency>
  </dependencies>
</project>
