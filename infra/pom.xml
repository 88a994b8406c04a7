<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.asunani</groupId>
    <artifactId>asunani</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>asunani-infra</artifactId>
  <description>What runs beside the functions, and is never deployed. This module packs the operators' archive.</description>
  <packaging>pom</packaging>

  <!-- Their parent is the root, so that they can be built without this module, and before it. -->
  <modules>
    <module>testbed</module>
    <module>emulator</module>
    <module>cli</module>
    <module>bench</module>
    <module>system-tests</module>
  </modules>

  <dependencies>
    <dependency>
      <groupId>org.asunani</groupId>
      <artifactId>asunani-cli</artifactId>
      <version>${project.version}</version>
      <scope>runtime</scope>
    </dependency>
    <!-- So that "-pl infra -am" reaches every test. -->
    <dependency>
      <groupId>org.asunani</groupId>
      <artifactId>asunani-system-tests</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
        <version>3.8.0</version>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>single</goal>
            </goals>
            <configuration>
              <finalName>asunani-${project.version}</finalName>
              <appendAssemblyId>false</appendAssemblyId>
              <attach>false</attach>
              <tarLongFileMode>posix</tarLongFileMode>
              <descriptors>
                <descriptor>src/assembly/archive.xml</descriptor>
              </descriptors>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
