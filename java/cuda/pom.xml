<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.barrow</groupId>
    <artifactId>barrow</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../..</relativePath>
  </parent>

  <artifactId>barrow-cuda</artifactId>
  <description>Barrow on NVIDIA GPUs</description>

  <properties>
    <barrow.module>dev.barrow.cuda</barrow.module>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.barrow</groupId>
      <artifactId>barrow-core</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.barrow</groupId>
      <artifactId>barrow-presets-cuda</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.barrow</groupId>
      <artifactId>barrow-presets-cuda</artifactId>
      <version>${project.version}</version>
      <classifier>${barrow.platform}</classifier>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.bytedeco</groupId>
      <artifactId>cuda</artifactId>
      <version>13.3-9.25-1.5.14</version>
    </dependency>
    <dependency>
      <groupId>dev.barrow</groupId>
      <artifactId>barrow-core</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <executions>
          <execution>
            <id>emulator</id>
            <phase>process-test-classes</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <skip>${skipTests}</skip>
              <executable>cmake</executable>
              <arguments>
                <argument>-P</argument>
                <argument>${barrow.root}/cmake/BuildEmulator.cmake</argument>
              </arguments>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <executions>
          <execution>
            <!-- The conformance suite, with the library's twin that runs on the emulator. -->
            <id>emulated</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <dependenciesToScan>
                <dependency>dev.barrow:barrow-core:test-jar</dependency>
              </dependenciesToScan>
              <includes>
                <include>**/*ConformanceTest.java</include>
              </includes>
              <argLine>--enable-native-access=ALL-UNNAMED -Dbarrow.device=cuda -Dorg.bytedeco.javacpp.pathsFirst=true -Djava.library.path=${barrow.root}/build/native/emulated</argLine>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
