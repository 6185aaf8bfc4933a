package dev.camelia.campaign;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class CampaignTest {
    @Test
    void everyIndexEndsEqualAfterOneFaultOfEachKind() throws IOException {
        Campaign campaign = new Campaign();
        campaign.faults = Mishap.values().length - 1;
        campaign.round = campaign.faults;
        assertThat(campaign.call()).isZero();
    }
}
