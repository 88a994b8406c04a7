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
    <dependency>
      <groupId>com.google.cloud.functions</groupId>
      <artifactId>functions-framework-api</artifactId>
    </dependency>
    <dependency>
      <groupId>org.eclipse.jetty</groupId>
      <artifactId>jetty-server</artifactId>
      <scope>compile</scope>
    </dependency>
    <dependency>
      <groupId>org.eclipse.jetty</groupId>
      <artifactId>jetty-http</artifactId>
      <scope>compile</scope>
    </dependency>
    <dependency>
      <groupId>org.eclipse.jetty</groupId>
      <artifactId>jetty-io</artifactId>
      <scope>compile</scope>
    </dependency>
    <dependency>
      <groupId>org.eclipse.jetty</groupId>
      <artifactId>jetty-util</artifactId>
      <scope>compile</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <!-- The invoker's jar also holds old copies of Jetty, Gson, RE2/J and SLF4J under their own names.
             So it is no dependency: this module takes only the invoker's classes that serve HTTP. -->
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <id>invoker-classes</id>
            <phase>generate-resources</phase>
            <goals>
              <goal>unpack</goal>
            </goals>
            <configuration>
              <artifactItems>
                <artifactItem>
                  <groupId>com.google.cloud.functions.invoker</groupId>
                  <artifactId>java-function-invoker</artifactId>
                  <version>${functions-framework.version}</version>
                  <overWrite>true</overWrite>
                </artifactItem>
              </artifactItems>
              <includes>**/invoker/HttpFunctionExecutor.class,**/invoker/http/*,**/invoker/gcf/*,META-INF/LICENSE</includes>
              <outputDirectory>${project.build.outputDirectory}</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
