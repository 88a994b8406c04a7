<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.asunani</groupId>
    <artifactId>asunani-function</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>asunani-host</artifactId>
  <description>Runs a function on the Functions Framework's invoker and Jetty.</description>

  <dependencies>
    <dependency>
      <groupId>org.asunani</groupId>
      <artifactId>asunani-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <!-- One shaded jar, which brings Jetty and the SLF4J binding. -->
    <dependency>
      <groupId>com.google.cloud.functions.invoker</groupId>
      <artifactId>java-function-invoker</artifactId>
      <version>2.0.2</version>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>
</project>
